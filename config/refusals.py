"""What a request gets when it cannot be served: a page that says why, or JSON from the API."""

import codecs
import errno
import logging
import re
import sqlite3
import sys
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from files.errors import UnreadableInput
from games.registry import UnknownGame
from hall.errors import is_missing_row, status_of

logger = logging.getLogger(__name__)

_POSTGRESQL_DISK_FULL = "53100"
#: Some others, such as UTF-7, can spell half of a surrogate pair, which nothing can store.
_CHARSETS = ("utf-8", "ascii", "iso8859-1")
#: Django will not redirect to a much longer one, and says so only after the change is made.
_LONGEST_QUERY = 16_000
_ID = re.compile("[0-9]{1,18}")
_HEADINGS = {
    400: "That cannot be done",
    403: "Not yours to open",
    404: "Nothing here",
    409: "Someone got there first",
    413: "That is too large",
    429: "Not so fast",
    500: "Something broke",
    503: "The hall is closed for a moment",
}


class Refusals:
    """Middleware for what no view should have to check or catch."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return _refuse(request, 400, "An address cannot hold a null character.", bare=True)
        if len(request.META.get("QUERY_STRING", "")) > _LONGEST_QUERY:
            return _refuse(request, 400, "The address is too long.", bare=True)
        if codecs.lookup(request.encoding or "utf-8").name not in _CHARSETS:
            return _refuse(request, 400, "Send text as UTF-8.", bare=True)
        has_files = request.content_type == "multipart/form-data"
        limit = settings.MAX_UPLOAD_SIZE if has_files else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > limit:
            return _refuse(request, 413, f"The limit is {limit // 2**20} MB.", bare=True)
        return self.respond(request)

    def process_view(
        self, request: HttpRequest, view: object, args: object, ids: dict[str, object]
    ) -> HttpResponse | None:
        if request.path.startswith("/admin/") and _misleads_the_admin(request):
            return _refuse(request, 400, "The form names a row or a field that cannot be there.")
        # No id is that large, and SQLite would not compare a foreign key with it.
        if any(isinstance(value, int) and value >= 2**63 for value in ids.values()):
            raise Http404
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_missing_row(error):
            return not_found(request, error)
        if isinstance(error, ValidationError):
            return _refuse(request, status_of(error), " ".join(error.messages))
        if isinstance(error, UnreadableInput | UnknownGame):
            return _refuse(request, 400, str(error))
        if isinstance(error, DataError):
            logger.warning("The database refused a value: %s", error)
            return _refuse(request, 400, "A value is too large, or holds a null character.")
        return _outage(request, error)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The request is malformed or too large, or names a host that is not this hall's."
    return _outage(request, exception) or _refuse(request, 400, message, bare=True)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _refuse(request, 403, str(exception) or "You may not do that.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The address may be mistyped, or what it led to is private or has been deleted."
    return _refuse(request, 404, message)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "The form was out of date, or cookies are off. Go back, reload, and send it again."
    return _refuse(request, 403, message, heading="That was not saved")


def server_error(request: HttpRequest) -> HttpResponse:
    message = "The fault is the hall's, and is in its log. Check whether your change was saved."
    return _outage(request, sys.exception()) or _refuse(request, 500, message, bare=True)


def _misleads_the_admin(request: HttpRequest) -> bool:
    """Django's admin takes these two fields on trust, and breaks."""
    are_ids = all(map(_ID.fullmatch, request.POST.getlist("_selected_action")))
    return not are_ids or "" in (request.GET.get("_to_field"), request.POST.get("_to_field"))


def _outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    # Django wraps these errors: a session that cannot be saved comes out as a bad request.
    causes = []
    while error is not None:
        causes.append(error)
        error = error.__cause__ or error.__context__
    if any(map(_is_disk_full, causes)):
        message = "The hall's disk is full, so nothing more can be saved. Tell the organiser."
    elif any(isinstance(cause, OperationalError | InterfaceError) for cause in causes):
        message = "The hall's database is not answering. Try again in a moment."
    else:
        return None
    logger.error("%s: %s", type(causes[-1]).__name__, causes[-1])
    response = _refuse(request, 503, message, bare=True)
    response["Retry-After"] = "5"
    return response


def _is_disk_full(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
    )


def _refuse(
    request: HttpRequest, status: int, message: str, *, heading: str = "", bare: bool = False
) -> HttpResponse:
    """A bare page asks nothing of the session or the database."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    bare = bare or not hasattr(request, "user")
    context = {
        "heading": heading or _HEADINGS[status],
        "message": message,
        "status": status,
        "bare": bare,
    }
    page = render_to_string("error.html", context, None if bare else request)
    return HttpResponse(page, status=status)
