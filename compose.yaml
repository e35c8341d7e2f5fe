# A public hall. Set MYTHHALL_HOST and POSTGRES_PASSWORD in .env: see docs/deploying.md.
name: mythhall

x-hall: &hall
  build: .
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    MYTHHALL_URL: https://${MYTHHALL_HOST:?set it to the name of the site}
    MYTHHALL_WEB_PROCESSES: ${MYTHHALL_WEB_PROCESSES:-2}
    MYTHHALL_TIME_ZONE: ${MYTHHALL_TIME_ZONE:-}
    MYTHHALL_EMAIL_FROM: ${MYTHHALL_EMAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
    DATABASE_URL: postgres://mythhall:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/mythhall
    REDIS_URL: redis://redis/0
  depends_on:
    setup: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  setup:
    <<: *hall
    command: mythhall setup
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *hall
    command: mythhall serve --lan --web-only
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
      start_period: 30s

  worker:
    <<: *hall
    command: celery -A config worker -Q celery --concurrency 2

  heavy:
    <<: *hall
    command: nice celery -A config worker -Q heavy --concurrency 2 --prefetch-multiplier 1

  beat:
    <<: *hall
    command: celery -A config beat

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${MYTHHALL_HOST} --to web:8000
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: mythhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U mythhall
      interval: 3s
      retries: 20

  # Its messages only wake the workers, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  certificates:
  data:
  postgres:
