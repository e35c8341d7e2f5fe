"""The processes of docs/deploying.md on PostgreSQL and Redis, behind its nginx, through outages."""

import json
import re
import ssl
import sys
from contextlib import contextmanager
from http.client import HTTPSConnection

import psycopg
import pytest
from kombu import Connection
from kombu.common import ignore_errors

from tests.conftest import find_program
from tests.fixtures.halls import ROOT, Hall, eventually, free_port, listens, make_certificate

pytestmark = [pytest.mark.postgres, pytest.mark.needs("openssl")]

NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}
"""


@contextmanager
def behind_nginx(hall, port):
    manual = (ROOT / "docs/deploying.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    configuration = hall.folder / "nginx.conf"
    configuration.write_text(
        NGINX.format(port=port, location=location.replace("8000", str(hall.port)))
    )
    make_certificate(hall.folder)
    nginx = [find_program("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-p", hall.folder]
    with hall.running([*nginx, "-c", configuration], hall.folder / "nginx.log"):
        eventually(lambda: listens(port))
        trust = ssl.create_default_context(cafile=hall.folder / "certificate.pem")
        hall.connect = lambda: HTTPSConnection("127.0.0.1", port, timeout=60, context=trust)
        hall.headers = {"Origin": hall.environment["MYTHHALL_URL"]}
        yield


@contextmanager
def database_down(url):
    """Every connection to this one database is cut, and no new one is taken."""
    name = url.partition("?")[0].rpartition("/")[2]
    with psycopg.connect(url, dbname="postgres", autocommit=True) as server:
        server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cut = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
        server.execute(cut, [name])
        yield
        server.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def test_a_worker_outlives_the_loss_of_redis_with_a_message_in_hand(redis, settings, monkeypatch):
    monkeypatch.setattr("kombu.transport.virtual.base.emergency_dump_state", lambda *_, **__: None)
    broker = Connection(redis.url, transport_options=settings.CELERY_BROKER_TRANSPORT_OPTIONS)
    queue = broker.SimpleQueue("work")
    queue.put("rate")
    assert queue.get(timeout=5).payload == "rate"
    # A worker also listens for other workers, on a second channel.
    broker.SimpleQueue("gossip", channel=broker.channel()).consumer.consume()
    with pytest.raises(TimeoutError):
        broker.drain_events(timeout=0.01)
    redis.stop()
    # This is how Celery's worker lets go of a lost connection. An error here ends the worker.
    broker.collect()
    ignore_errors(broker, broker.close)
    assert not broker.connected


def test_a_site_rides_out_the_loss_of_redis_and_of_its_database(tmp_path, empty_postgresql, redis):
    port = free_port()
    hall = Hall(
        tmp_path,
        DATABASE_URL=empty_postgresql,
        REDIS_URL=redis.url,
        MYTHHALL_URL=f"https://127.0.0.1:{port}",
        MYTHHALL_WEB_PROCESSES="2",
    )
    celery = [sys.executable, "-m", "celery", "--workdir", ROOT, "-A", "config"]
    with (
        hall.serving("--web-only"),
        hall.running([*celery, "worker", "-Q", "celery,heavy", "-c", "2"], tmp_path / "worker.log"),
        hall.running([*celery, "beat"], tmp_path / "beat.log"),
    ):
        assert hall.ask("/cards/").headers["Location"] == f"https://127.0.0.1:{port}/cards/"
        with behind_nginx(hall, port):
            hall.become_administrator()
            page = hall.ask("/account/")
            assert "max-age" in page.headers["Strict-Transport-Security"]
            assert "Secure" in page.headers["Set-Cookie"]
            hall.play("Ana", "Ben")
            assert eventually(hall.ladder) == {"Ana": 1208, "Ben": 1192}

            redis.stop()
            with hall.listening("/matches/1/table/position/"):
                assert hall.report(1, 0, 1).status == 200
            health = hall.json("/healthz")
            assert (health["status"], health["broker"]) == ("degraded", "down")
            assert health["oldest_owed_seconds"] is not None
            redis.start()
            eventually(lambda: hall.ladder() == {"Ana": 1192, "Ben": 1208})

            with database_down(empty_postgresql):
                for answer in (hall.report(1, 1, 0), hall.ask("/events/1/?v=1"), hall.ask("/")):
                    assert (answer.status, "database is not answering" in answer.text) == (
                        503,
                        True,
                    )
                assert hall.json("/healthz")["database"] == "down"
            assert hall.json("/api/v1/matches/1/")["result"]["wins"] == [0, 1]
            assert hall.report(1, 1, 0).status == 200
            eventually(lambda: hall.ladder() == {"Ana": 1208, "Ben": 1192})
            assert hall.json("/healthz")["status"] == "ok"

    logged = [json.loads(line) for line in hall.said.splitlines() if line.startswith("{")]
    assert "/link/first/<slug:secret>/" in {line.get("route") for line in logged}
    assert hall.first_link not in str(logged)
