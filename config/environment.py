"""Reading the environment. A blank variable counts as unset, and a bad one is named."""

import os
import warnings
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured
from tzlocal import get_localzone_name


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    if (value := text(name, default).lower()) not in choices:
        raise ImproperlyConfigured(f'{name} must be one of {", ".join(choices)}, not "{value}".')
    return value


def number(name: str, default: int, *, least: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise ImproperlyConfigured(f'{name} must be a whole number from {least} up, not "{value}".')
    return int(value)


def url(name: str, *schemes: str) -> str:
    """The refusal does not repeat the value, which may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        fits = parts.scheme in schemes and parts.port != 0
    except ValueError:
        fits = False
    if value and not fits:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(
            f"{name} must be a URL that starts with {starts}. Percent-encode any password in it."
        )
    return value


def origin(name: str) -> str:
    value = url(name, "https", "http").rstrip("/").lower()
    parts = urlsplit(value)
    if value and (not parts.hostname or parts.path or parts.query or parts.username):
        raise ImproperlyConfigured(f"{name} must be like https://hall.example, with no path.")
    return value


def database(name: str) -> dict[str, Any]:
    value = url(name, "postgres", "postgresql", "sqlite")
    return dict(environ.Env.db_url_config(value)) if value else {}


def email(name: str) -> dict[str, Any]:
    value = url(name, "smtp", "smtp+tls", "smtp+ssl")
    return dict(environ.Env.email_url_config(value)) if value else {}


def time_zone(name: str) -> str:
    """The named zone, or else the machine's."""
    given = text(name)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ZoneInfo(given or get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError) as error:
        if given:
            message = f'{name} must be like Europe/London, not "{given}".'
            raise ImproperlyConfigured(message) from error
        return "UTC"
