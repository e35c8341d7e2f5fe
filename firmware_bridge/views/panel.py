"""The counters' panel under the table. Every button answers with the updated panel."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts.actors import get_actor
from firmware_bridge import forms, selectors
from firmware_bridge.models import CODE_MINUTES
from firmware_bridge.panels import build_panel
from firmware_bridge.services import controls, pairing, rounds
from firmware_bridge.totals import Totals
from hall.forms import clean_or_refuse
from hall.polling import live
from hall.refusals import refusal_for
from matches.access import get_seat

_OF_MATCH = {"counter_id": "counters", "reading_id": "counters__readings"}


def panel_context(request: HttpRequest, match_id: int) -> dict[str, Any]:
    """Return the panel's context, with the player's own team first."""
    # The version is read first, so that a change meanwhile costs a needless poll and is not missed.
    version = selectors.panel_version(match_id)
    match = selectors.get_counter_match(pk=match_id)
    actor = get_actor(request)
    drawn, seat = build_panel(actor, match), get_seat(actor, match)
    return {
        "match": match,
        "panel": drawn,
        "teams": drawn.teams[::-1] if seat and seat.side else drawn.teams,
        "version": version,
        "server": request.build_absolute_uri("/").rstrip("/"),
        "code_minutes": CODE_MINUTES,
    }


def _render_panel(
    request: HttpRequest, match_id: int, status: int = 200, **more: object
) -> HttpResponse:
    context = panel_context(request, match_id) | more
    return render(request, "firmware_bridge/_panel.html", context, status=status)


def action(change: Callable[..., str | None]) -> Callable[..., HttpResponse]:
    """Turn a function that makes a change into a view. It may return a note for the panel."""

    @require_POST
    @wraps(change)
    def view(request: HttpRequest, match_id: int, **ids: int) -> HttpResponse:
        # Otherwise a change could be made, and then answered with "not found".
        selectors.get_counter_match(
            pk=match_id, **{_OF_MATCH[n]: ids[n] for n in ids if n != "side"}
        )
        try:
            note = change(request, match_id, **ids)
        except (PermissionDenied, ValidationError) as error:
            return _render_panel(request, match_id, 422, refusal=refusal_for(error))
        return _render_panel(request, match_id, note=note)

    return view


@live(selectors.panel_version)
@require_safe
def panel(request: HttpRequest, match_id: int) -> HttpResponse:
    return _render_panel(request, match_id)


@action
def pair(request: HttpRequest, match_id: int, side: int) -> None:
    kind = clean_or_refuse(forms.PairForm(request.POST))["kind"]
    pairing.pair_counter(match_id, side, kind, by=get_actor(request))


@action
def type_totals(request: HttpRequest, match_id: int, side: int) -> None:
    data = clean_or_refuse(forms.RoundTotalsForm(request.POST))
    rounds.type_totals(match_id, side, **data, by=get_actor(request))


@action
def take_back(request: HttpRequest, match_id: int, side: int) -> None:
    data = clean_or_refuse(forms.RoundNumberForm(request.POST))
    rounds.take_back_totals(match_id, side, **data, by=get_actor(request))


@action
def unpair(request: HttpRequest, match_id: int, counter_id: int) -> None:
    pairing.revoke_counter(counter_id, by=get_actor(request))


@action
def set_totals(request: HttpRequest, match_id: int, counter_id: int) -> None:
    totals = Totals(**clean_or_refuse(forms.TotalsForm(request.POST)))
    controls.set_counter(counter_id, totals, by=get_actor(request))


@action
def record_stands(request: HttpRequest, match_id: int, counter_id: int) -> None:
    shown = clean_or_refuse(forms.SeenReadingForm(request.POST))
    controls.reset_to_record(counter_id, **shown, by=get_actor(request))


@action
def counter_stands(request: HttpRequest, match_id: int, counter_id: int) -> str | None:
    shown = clean_or_refuse(forms.SeenReadingForm(request.POST))
    asked = controls.adjust_record(counter_id, **shown, by=get_actor(request))
    return "The other team has been asked to agree." if asked else None


@action
def confirm(request: HttpRequest, match_id: int, reading_id: int) -> None:
    data = clean_or_refuse(forms.RoundTotalsForm(request.POST))
    rounds.confirm_round(reading_id, **data, by=get_actor(request))


@action
def dismiss(request: HttpRequest, match_id: int, reading_id: int) -> None:
    rounds.dismiss_claim(reading_id, by=get_actor(request))
