"""How every page keeps itself current.

A live page polls with the version that it shows, and gets 204 until that changes. A write names
that poll in its `Redraw` header, and its answer then brings what the poll would. Where a
whole room has the page open, its version is also pushed, and it polls only once that has changed.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial, wraps
from io import BytesIO
from typing import Any

import msgspec
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import Resolver404, ResolverMatch, resolve
from rest_framework.permissions import SAFE_METHODS

View = Callable[..., HttpResponse]
#: The arguments of a page's route.
PageIds = Mapping[str, int]
#: Reads the versions of many pages at once. One that does not exist has None.
VersionsOf = Callable[[Sequence[PageIds]], Sequence[object]]

REDRAW_HEADER = "HTTP_REDRAW"
STREAM_QUERY = "stream"
#: This bounds the memory of the cache of paths.
_LONGEST_PATH = 100
_POLL_QUERY = re.compile(r"(\w{1,20}=[\w-]{0,40}&){0,5}v=[\w.-]{0,40}", re.ASCII)
_NO_CACHE = "max-age=0, no-cache, no-store, must-revalidate, private"


def is_poll(request: HttpRequest) -> bool:
    route = request.resolver_match
    return "v" in request.GET and route is not None and hasattr(route.func, "version_of")


def not_modified(request: HttpRequest, version: object) -> HttpResponse | None:
    """Return a 204 response if the page already shows this version, and otherwise None."""
    return HttpResponse(status=204) if request.GET.get("v") == str(version) else None


def live(
    version_of: Callable[..., object], *, pushed: VersionsOf | None = None
) -> Callable[[View], View]:
    """Let a view be polled. `version_of` takes the route's arguments, and its answer is public.

    `serve` answers an unchanged poll before any middleware runs, and with `pushed` it streams the
    version: see `server/polls.py` and `server/streams.py`. A `TemplateResponse` gets the `version`.
    That is read before the page's data, so the next poll fetches any change in between.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def polled(request: HttpRequest, **ids: Any) -> HttpResponse:
            if pushed and request.META.get("QUERY_STRING") == STREAM_QUERY:
                return HttpResponse(status=204)  # This server has no stream, so the page polls.
            version = version_of(**ids)
            if request.method in SAFE_METHODS and (unchanged := not_modified(request, version)):
                return unchanged
            response = view(request, **ids)
            if isinstance(response, TemplateResponse):
                response.context_data = {**(response.context_data or {}), "version": version}
                response.render()
            # A page from the browser's cache would show an out-of-date clock.
            response["Cache-Control"] = _NO_CACHE
            return response

        vars(polled).update(version_of=version_of, pushed=pushed)
        return polled

    return decorate


def version_reader(path: str) -> Callable[[], object] | None:
    """Return what reads the version of the live page at this path, or None if there is none."""
    route = _live_route(path)
    return partial(vars(route.func)["version_of"], **route.kwargs) if route else None


def pushed_page(path: str) -> tuple[VersionsOf, PageIds] | None:
    """Return how to read the version of the page at this path, if that is pushed."""
    route = _live_route(path)
    if route is None or (versions_of := vars(route.func)["pushed"]) is None:
        return None
    return (versions_of, route.kwargs) if max(route.kwargs.values()) < 2**63 else None


def _live_route(path: str) -> ResolverMatch | None:
    return _resolve_live(path) if len(path) <= _LONGEST_PATH else None


@lru_cache(maxsize=8192)
def _resolve_live(path: str) -> ResolverMatch | None:
    try:
        route = resolve(path)
    except Resolver404:
        return None
    return route if hasattr(route.func, "version_of") else None


def redraw_after_writes(get_response: View) -> View:
    """Middleware that adds the redrawn page, as `html`, to a write's JSON.

    The page is drawn after the commit, so it holds no lock and is not saved with the answer.
    """

    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_json = response.get("Content-Type") == "application/json"
        if request.method != "POST" or not is_json or response.status_code >= 500:
            return response
        path, _, query = request.META.get(REDRAW_HEADER, "").partition("?")
        if not (_POLL_QUERY.fullmatch(query) and version_reader(path)):
            return response
        page = get_response(_poll_like(request, path, query))
        if page.status_code == 200 and page.content and response.content.startswith(b"{"):
            answer = msgspec.json.decode(response.content) | {"html": page.text}
            response.content = msgspec.json.encode(answer)
            response["Content-Length"] = len(response.content)
        return response

    return respond


def _poll_like(request: HttpRequest, path: str, query: str) -> HttpRequest:
    """Return the poll that the same browser would send. It keeps nothing of the write."""
    kept = ("HTTP_", "SERVER_", "REMOTE_", "SCRIPT_", "wsgi.")
    environ = {name: value for name, value in request.META.items() if name.startswith(kept)}
    asked = {"REQUEST_METHOD": "GET", "PATH_INFO": path, "QUERY_STRING": query}
    return WSGIRequest(environ | asked | {"wsgi.input": BytesIO()})
