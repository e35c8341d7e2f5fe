"""Django's error handlers, for errors that are raised outside a view or are bugs."""

import sys

from django.http import HttpRequest, HttpResponse

from hall.refusals import Refusal, refusal_for, respond


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = "The request is malformed or too large, or names a host that is not this hall's."
    return respond(request, refusal_for(exception) or Refusal(400, message), bare=True)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "The form was out of date, or cookies are off. Go back, reload, and send it again."
    return respond(request, Refusal(403, message), heading="That was not saved")


def error_page(request: HttpRequest, exception: BaseException | None = None) -> HttpResponse:
    """Handle a 403, a 404 or a 500. Django passes no exception for a 500."""
    message = "The fault is the hall's, and is in its log. Check whether your change was saved."
    error = exception or sys.exception()
    return respond(request, (error and refusal_for(error)) or Refusal(500, message))
