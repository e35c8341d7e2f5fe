"""What the table's scripts send: presses on screen, and lines read by Web Serial."""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from firmware_bridge import forms
from firmware_bridge.models import Counter
from firmware_bridge.services import controls, pairing
from firmware_bridge.services.ingest import ingest_from_browser
from hall.errors import status_of


def answers_in_json(change: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, **ids: int) -> HttpResponse:
        try:
            return JsonResponse(change(request, **ids))
        except ValidationError as error:
            return JsonResponse({"detail": " ".join(error.messages)}, status=status_of(error))
        except PermissionDenied as error:
            return JsonResponse({"detail": str(error)}, status=403)

    return view


@answers_in_json
def press(request: HttpRequest, match_id: int, counter_id: int) -> dict[str, Any]:
    controls.press(counter_id, **forms.PressForm(request.POST).checked(), by=get_actor(request))
    return {}


@answers_in_json
def pair_browser(request: HttpRequest, match_id: int, side: int) -> dict[str, Any]:
    counter = pairing.pair_counter(match_id, side, Counter.Kind.BROWSER, by=get_actor(request))
    return {"counter": counter.pk}


@answers_in_json
def line(request: HttpRequest, match_id: int, counter_id: int) -> dict[str, Any]:
    given = forms.LineForm(request.POST).checked()
    sent = [(given["key"], given["line"])] if given["line"] else []
    return asdict(ingest_from_browser(counter_id, sent, by=get_actor(request)))
