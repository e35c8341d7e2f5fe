"""The staff's page for one table, and the buttons for results, extra time and judge calls."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize

from accounts.actors import get_actor
from hall.forms import clean_or_refuse, errors_on_form, valid_fields
from matches.access import get_seat, is_official, sets_results
from matches.services import results as match_results
from tournaments.access import reads_hidden_lists
from tournaments.forms import buttons
from tournaments.forms.results import TableReportForm, TableScoreForm
from tournaments.models import Event, Pairing
from tournaments.selectors.calls import open_call_at
from tournaments.selectors.events import last_change
from tournaments.selectors.lookups import get_event, get_pairing
from tournaments.selectors.misfits import misfits_of
from tournaments.selectors.penalties import contradiction
from tournaments.selectors.rounds import slip_boxes_for
from tournaments.selectors.rows import TableRow, find_table
from tournaments.services import calls, clock, manual_pairing, results
from tournaments.services.staleness import table_is_gone
from tournaments.views.decorators import button_view
from tournaments.views.pages import event_page, get_event_as_staff


def table(request: HttpRequest, event_id: int, pairing_id: int) -> HttpResponse:
    event, by = get_event_as_staff(request, event_id), get_actor(request)
    if not Pairing.objects.filter(pk=pairing_id).exists():
        if request.method == "POST":
            return _table_went(request, event)
        # One of this page's buttons has just been refused, and the desk can say why.
        if messages.get_messages(request):
            return redirect("tournaments:desk", event_id)
    pairing = get_pairing(event_id, pairing_id)
    form = TableScoreForm(request.POST or None, pairing)
    if form.is_valid():
        with errors_on_form(request, form):
            reason, seen = form.cleaned_data["reason"], _result_seen(request)
            results.report_table(
                pairing.pk, form.score(), by=by, reason=reason, ruling=True, **seen
            )
            return redirect(pairing)
    match = pairing.match
    return event_page(
        request,
        event,
        "table",
        pairing=pairing,
        form=form,
        versions=match.results.select_related("reported_by") if match else (),
        call=open_call_at(pairing.pk),
        checks_decks=event.has_decks and not event.online and reads_hidden_lists(by, event),
        own=match and match_results.seat_of_playing_official(match, by),
        only_plays=match and not sets_results(by, match),
        may_extend=match and (is_official(by, match) or not get_seat(by, match)),
        boxes=[(*box, contradiction(pairing, box.score)) for box in slip_boxes_for(pairing)],
        misfits=misfits_of(event),
        seen=last_change(event),
    )


@button_view("me")
def report(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    pairing = _get_played_table(request, event_id, pairing_id)
    form = TableReportForm(request.POST, pairing)
    score, by = form.score(), get_actor(request)
    results.report_table(
        pairing.pk, score, by=by, key=form.cleaned_data["key"], **_result_seen(request)
    )


@button_view("me")
def confirm(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    match_id = _get_played_table(request, event_id, pairing_id).match_id or 0
    number = clean_or_refuse(buttons.ResultNumberForm(request.POST))["number"]
    match_results.confirm_result(match_id, number, by=get_actor(request))


@button_view("me")
def dispute(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    match_id = _get_played_table(request, event_id, pairing_id).match_id or 0
    number = clean_or_refuse(buttons.ResultNumberForm(request.POST))["number"]
    match_results.dispute_result(match_id, number, by=get_actor(request))


@button_view("desk")
def withdraw(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    pairing, seen = _get_played_table(request, event_id, pairing_id), _result_seen(request)
    results.withdraw_table(pairing.pk, by=get_actor(request), replaces=seen["replaces"])


@button_view("me")
def call(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    calls.call_judge(_get_played_table(request, event_id, pairing_id).pk, by=get_actor(request))


@button_view("me")
def answer(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    calls.answer_call(_get_played_table(request, event_id, pairing_id).pk, by=get_actor(request))


@button_view("desk")
def extend(request: HttpRequest, event_id: int, pairing_id: int) -> str:
    minutes = clean_or_refuse(buttons.MinutesForm(request.POST))["minutes"]
    change = -minutes if "take_off" in request.POST else minutes
    pairing = clock.extend_table(
        get_pairing(event_id, pairing_id).pk, change, by=get_actor(request)
    )
    return f"{pairing} has {pairing.extra_minutes} extra minute{pluralize(pairing.extra_minutes)}."


@button_view("desk")
def correct_bye(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    kind = clean_or_refuse(buttons.ByeForm(request.POST))["kind"]
    manual_pairing.correct_bye(get_pairing(event_id, pairing_id).pk, kind, by=get_actor(request))


def _get_played_table(request: HttpRequest, event_id: int, pairing_id: int) -> TableRow:
    """Return a table that has a match. An offline phone may name a table that is now gone."""
    if (table := find_table(event_id, pairing_id)) and table.match_id:
        return table
    entries = valid_fields(buttons.TableSeenForm(request.POST)).get("entries")
    raise table_is_gone(get_event(event_id), entries)


def _result_seen(request: HttpRequest) -> dict[str, Any]:
    seen = clean_or_refuse(buttons.TableSeenForm(request.POST))
    return {name: seen[name] for name in ("replaces", "despite_penalty")}


def _table_went(request: HttpRequest, event: Event) -> HttpResponse:
    """Lead to the desk, and say where the players sit now and what had been typed."""
    entries = valid_fields(buttons.TableSeenForm(request.POST)).get("entries")
    wins = "–".join(v[:2] for name, v in request.POST.dict().items() if name.startswith("wins_"))
    typed = f"You typed {wins}. {request.POST.get('reason', '')[:300]}"
    messages.error(request, f"{table_is_gone(event, entries).message} {typed}")
    return redirect("tournaments:desk", event.pk)
