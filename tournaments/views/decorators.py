"""The decorator for the views behind an event's buttons."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from hall.forms import errors_as_messages
from hall.http import redirect_to_next, wants_json

View = Callable[..., HttpResponse]


def button_view(home: str) -> Callable[[Callable[..., str | None]], View]:
    """Turn a function that makes one change, and may return a message, into a POST view.

    The browser is redirected to the form's `next`, or else to the event's page named `home`. A
    script that asks for JSON gets the message as `detail`.
    """

    def decorate(change: Callable[..., str | None]) -> View:
        @require_POST
        @wraps(change)
        def view(request: HttpRequest, event_id: int, **ids: Any) -> HttpResponse:
            with errors_as_messages(request):
                detail = change(request, event_id, **ids)
                if wants_json(request):
                    return JsonResponse({"detail": detail})
                if detail:
                    messages.success(request, detail)
            return redirect_to_next(request, f"tournaments:{home}", event_id)

        return view

    return decorate
