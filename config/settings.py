"""All settings, read from the environment. docs/deploying.md lists the variables."""

import os
import re
import sys
import warnings
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from tzlocal import get_localzone_name

from hall.data_folder import make_data_folder, read_secret_key

django_stubs_ext.monkeypatch()

env = environ.Env()
# A blank variable counts as unset.
env.ENVIRON = {name: value.strip() for name, value in os.environ.items() if value.strip()}

# django-environ's own errors do not name the variable, and may print a password.
_HOST_AND_PORT = r"(\[.*\]|[^/?#:@]*)(:[1-9][0-9]{0,4})?"
_URL = rf"://([^/?#]*@)?{_HOST_AND_PORT}([/?#].*)?"
_ORIGIN = rf"https?://(?![:/]|$){_HOST_AND_PORT}/*"
_A_URL = "URL, with any password percent-encoded"
for _name, _pattern, _expected in [
    ("DATABASE_URL", f"(postgres|postgresql|sqlite){_URL}", f"a postgres:// or sqlite:// {_A_URL}"),
    ("REDIS_URL", f"rediss?{_URL}", f"a redis:// or rediss:// {_A_URL}"),
    ("EMAIL_URL", rf"smtp(\+tls|\+ssl)?{_URL}", f"an smtp://, smtp+tls:// or smtp+ssl:// {_A_URL}"),
    ("MYTHHALL_URL", _ORIGIN, "like https://hall.example, with no path"),
    ("MYTHHALL_DEBUG", "0|1", "0 or 1"),
    ("MYTHHALL_HEAVY_PROCESSES", "[0-9]+", "a whole number"),
    ("MYTHHALL_HSTS_SECONDS", "[0-9]+", "a whole number"),
    ("MYTHHALL_LAB_GAMES_A_DAY", "[0-9]+", "a whole number"),
    ("MYTHHALL_LOG_FORMAT", "json|text", "json or text"),
    ("MYTHHALL_LOG_LEVEL", "info|warning|error", "info, warning or error"),
    ("MYTHHALL_RESTING_DAYS", "[1-9][0-9]{0,4}", "a whole number from 1 to 99999"),
    ("MYTHHALL_WEB_PROCESSES", "0*[1-9][0-9]*", "a whole number from 1 up"),
]:
    if _name in env and not re.fullmatch(_pattern, env.ENVIRON[_name], re.IGNORECASE):
        raise ImproperlyConfigured(f"{_name} must be {_expected}.")

# In an installed wheel, the templates, static files and docs lie inside this package.
_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = make_data_folder(env.ENVIRON.get("MYTHHALL_DATA"))

# `env.str` would take a key that starts with "$" for the name of another variable.
SECRET_KEY = env.ENVIRON.get("MYTHHALL_SECRET_KEY") or read_secret_key(DATA_DIR)
DEBUG = env.bool("MYTHHALL_DEBUG", False)
#: `serve --demo` sets this, when it has moved to the demo's own data folder.
DEMO = "MYTHHALL_DEMO" in env

PUBLIC_URL = env.str("MYTHHALL_URL", "").rstrip("/").lower()
#: `serve --lan` sets this for the processes that it starts.
LAN_PORT = env.int("MYTHHALL_LAN_PORT", 0)
_HOST = urlsplit(PUBLIC_URL).hostname
# With no public name, phones reach a shop's laptop by whatever address it was given that day.
_HOSTS = env.str("MYTHHALL_HOSTS", "" if _HOST else "*").replace(",", " ").split()
ALLOWED_HOSTS = [*_HOSTS, _HOST or "localhost", "localhost", "127.0.0.1"]

BEHIND_PROXY = PUBLIC_URL.startswith("https://")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz/?$"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    # Browsers' preload lists ask for a year, so the default commits no name to them.
    SECURE_HSTS_SECONDS = env.int("MYTHHALL_HSTS_SECONDS", 180 * 24 * 3600)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

_EMAIL = env.email("EMAIL_URL") if "EMAIL_URL" in env else {}
globals().update(_EMAIL)
# A mailed link uses the public address, never the host that a request claims.
SENDS_EMAIL = bool(PUBLIC_URL and _EMAIL)
DEFAULT_FROM_EMAIL = env.str("MYTHHALL_EMAIL_FROM", f"mythhall@{_HOST or 'localhost'}")
EMAIL_TIMEOUT = 20

WEB_PROCESSES = env.int("MYTHHALL_WEB_PROCESSES", 1 if sys.platform == "win32" else 2)
HEAVY_PROCESSES = env.int("MYTHHALL_HEAVY_PROCESSES", 1)
LAB_GAMES_A_DAY = env.int("MYTHHALL_LAB_GAMES_A_DAY", 50_000)
RESTING_DAYS = env.int("MYTHHALL_RESTING_DAYS", 90)

INSTALLED_APPS = [
    "hall",
    "accounts",
    "cards",
    "shop",
    "decks",
    "matches",
    "ratings",
    "firmware_bridge",
    "tournaments",
    "realms",
    "series",
    "broadcast",
    "stories",
    "lab",
    "metagame",
    "feed",
    "backups",
    "server",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "corsheaders",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]
MIDDLEWARE = [
    "hall.api.cors.CorsForReading",
    "django.middleware.security.SecurityMiddleware",
    "hall.static_files.StaticFilesMiddleware",
    "hall.logs.log_requests",
    "csp.middleware.CSPMiddleware",
    "hall.middleware.RefusalMiddleware",
    "hall.polling.redraw_after_writes",
    "hall.deadlocks.retry_deadlocks",
    "hall.idempotency.IdempotencyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "hall.right_to_left.isolate_in_pages",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "hall.templatetags.hall"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.actors.actor_context",
                "accounts.addresses.address_context",
                "realms.views.calls.calls_context",
            ],
        },
    }
]
FORM_RENDERER = "hall.forms.FormRenderer"

EMBEDDED_DATABASE = "DATABASE_URL" not in env
DATABASES = {"default": {} if EMBEDDED_DATABASE else env.db("DATABASE_URL")}
if EMBEDDED_DATABASE:
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "mythhall.sqlite3",
    }
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "cached_statements": 512,
        # FULL keeps every acknowledged write through a flat battery. On macOS a sync reaches
        # the disk itself only with fullfsync.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# For `hall/sharing.py`. Files need no server, and outlast a Redis that goes away.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "cache",
        "TIMEOUT": None,
    }
}

REDIS_URL = env.str("REDIS_URL", "")
BROKER_FILE = DATA_DIR / "broker.sqlite3"
CELERY_BROKER_URL = REDIS_URL or "embedded://localhost"
if REDIS_URL.lower().startswith("rediss:"):
    # Celery would accept any certificate. The URL's own options come later, and so prevail.
    _address, _, _options = REDIS_URL.partition("?")
    CELERY_BROKER_URL = f"{_address}?ssl_cert_reqs=required&ssl_check_hostname=true&{_options}"
# These are for Redis. With `ack_emulation`, a worker that holds a message when Redis goes away can
# die trying to put it back. No message needs that, since the database holds the work.
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 2,
    "socket_timeout": 10,
    "ack_emulation": False,
}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ROUTES = ["hall.background.route_task"]
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "hall.beat:UptimeScheduler"

_AT_A_TERMINAL = sys.stderr is not None and sys.stderr.isatty()
_LOG_FORMAT = env.str("MYTHHALL_LOG_FORMAT", "text" if _AT_A_TERMINAL else "json").lower()
_LOG_LEVEL = env.str("MYTHHALL_LOG_LEVEL", "info" if PUBLIC_URL else "warning")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"hall": {"()": "hall.logs.LogFormatter", "as_json": _LOG_FORMAT == "json"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "hall"}},
    "root": {"handlers": ["stderr"], "level": _LOG_LEVEL.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A 404 or a refusal is not a fault, and `log_requests` already logs it.
        "django.request": {"level": "ERROR"},
        # At lower levels Celery would log every periodic task.
        "celery": {"level": "WARNING"},
        # And the pool every connection that it lends.
        "psycopg": {"level": "WARNING"},
        # It would warn of more processes than processors, and of each phone that goes away.
        "_granian": {"level": "ERROR"},
    },
}

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# This cookie is all that identifies a guest from one month's event to the next.
SESSION_COOKIE_AGE = 180 * 24 * 3600
SESSION_ENGINE = "hall.sessions"
if DEMO:  # It has the real hall's address, and must not replace that cookie.
    SESSION_COOKIE_NAME = "demo_sessionid"

try:
    with warnings.catch_warnings(action="ignore"):
        TIME_ZONE = ZoneInfo(env.str("MYTHHALL_TIME_ZONE", "") or get_localzone_name() or "UTC").key
except (LookupError, ValueError, OSError) as error:
    if "MYTHHALL_TIME_ZONE" in env:
        raise ImproperlyConfigured("MYTHHALL_TIME_ZONE must be like Europe/London.") from error
    TIME_ZONE = "UTC"
LANGUAGE_CODE = "en-gb"
USE_I18N = False
FORMAT_MODULE_PATH = "config.formats"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
if not DEBUG:
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
        "staticfiles": {
            "BACKEND": "hall.static_files.CollectedStorage",
            "OPTIONS": {"root": DATA_DIR / "static"},
        },
    }
MEDIA_ROOT = DATA_DIR / "uploads"
FILE_UPLOAD_PERMISSIONS = 0o600
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
# A paste comes back with an answer for each known name, of up to 4,096 teams.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
#: The limit on a request with files. Each reader has its own, lower limit.
MAX_UPLOAD_SIZE = 512 * 2**20
CSRF_FAILURE_VIEW = "hall.views.errors.csrf_failure"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# A browser never shows another origin an answer that was asked for with cookies.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["authorization", "cache-control", "content-type"]
CORS_EXPOSE_HEADERS = ["Content-Disposition", "Retry-After"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    # Who may do what is checked in the services, which the pages and commands call too.
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": [
        "hall.api.defaults.JSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    # The schema describes every operation, so OPTIONS need not.
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "hall.api.defaults.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "hall.api.base.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Mythhall",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "BestOfEnum": "tournaments.models.events.BEST_OF",
        "ChangeKindEnum": "feed.models.Change.Kind",
        "EventEntryStatusEnum": "tournaments.models.Entry.Status",
        "EventStatusEnum": "tournaments.models.Event.Status",
        "KindsEnum": "cards.api.serializers.sets.PRINTING_KINDS",
        "LabRunKindEnum": "lab.models.Run.Kind",
        "LabRunStateEnum": "lab.models.Run.State",
        "PenaltyKindEnum": "tournaments.models.Penalty.Kind",
        "SeverityEnum": "tournaments.models.judging.SEVERITIES",
    },
}
