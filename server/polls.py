"""WSGI middleware that answers unchanged polls, nine requests in ten, before Django sees them.

Such an answer has no body and sets no cookie, so Django's middleware has nothing to add. Any
unusual request goes on to Django, where the view makes the same check.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error
from django.urls import Resolver404, resolve

_VERSION = re.compile(r"(?:^|&)v=([\w.-]+)$")
#: This bounds the memory of the cache of paths.
_LONGEST_PATH = 100


def answer_unchanged_polls(django: WSGIApplication) -> WSGIApplication:
    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _is_up_to_date(environ):
            start_response("204 No Content", [("Cache-Control", "no-store")])
            return []
        return django(environ, start_response)

    return application


def _is_up_to_date(environ: WSGIEnvironment) -> bool:
    shown, path = _VERSION.search(environ.get("QUERY_STRING", "")), environ["PATH_INFO"]
    if not shown or environ["REQUEST_METHOD"] != "GET" or len(path) > _LONGEST_PATH:
        return False
    version = _version_at(path)
    try:
        return version is not None and str(version()) == shown[1]
    except (Error, ObjectDoesNotExist):  # Django connects again, or says what is wrong.
        return False


@lru_cache(maxsize=8192)
def _version_at(path: str) -> Callable[[], object] | None:
    try:
        route = resolve(path)
    except Resolver404:
        return None
    version_of = getattr(route.func, "version_of", None)
    return partial(version_of, **route.kwargs) if version_of else None
