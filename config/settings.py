"""All settings, read from the environment. docs/deploying.md lists the variables."""

from pathlib import Path

import django_stubs_ext
import environ
from tzlocal import get_localzone_name

from config.data import data_folder, secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

# Installed, the templates, static files and docs lie inside this package.
_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = data_folder()

SECRET_KEY = env.str("MYTHHALL_SECRET_KEY", "") or secret_key(DATA_DIR)
DEBUG = env.bool("MYTHHALL_DEBUG", False)
# Phones reach a shop's laptop by whatever address the network gave it that day.
ALLOWED_HOSTS = env.list("MYTHHALL_HOSTS", default=["*"])
PUBLIC_URL = env.str("MYTHHALL_URL", "").rstrip("/")
BEHIND_PROXY = PUBLIC_URL.startswith("https://")
#: `serve --lan` sets this for the processes that it starts.
LAN_URL = env.str("MYTHHALL_LAN_URL", "")
SENDS_EMAIL = bool(PUBLIC_URL) and "EMAIL_URL" in env

INSTALLED_APPS = [
    "config",
    "hall",
    "accounts",
    "cards",
    "decks",
    "matches",
    "ratings",
    "firmware_bridge",
    "tournaments",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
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
            ],
        },
    }
]
FORM_RENDERER = "hall.forms.Renderer"

DATABASES = {"default": env.db("DATABASE_URL", "sqlite://")}
EMBEDDED_DATABASE = "DATABASE_URL" not in env
if EMBEDDED_DATABASE:
    DATABASES["default"]["NAME"] = DATA_DIR / "mythhall.sqlite3"
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # FULL keeps every acknowledged write through a flat battery.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
    }
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or f"sqla+sqlite:///{DATA_DIR / 'broker.sqlite3'}"
CELERY_TASK_IGNORE_RESULT = True

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# A guest has nothing but this cookie between one month's event and the next.
SESSION_COOKIE_AGE = 180 * 24 * 3600

TIME_ZONE = env.str("MYTHHALL_TIME_ZONE", "") or get_localzone_name() or "UTC"
LANGUAGE_CODE = "en-gb"
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = DATA_DIR / "uploads"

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

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    # Who may do what is checked in the services, which the pages and commands call too.
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "hall.api.Pages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "hall.api.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Mythhall",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
}
