"""The desk, where the staff run each round, and its buttons."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

from accounts.actors import get_actor
from hall.forms import clean_or_refuse, valid_fields
from tournaments.forms import buttons
from tournaments.models import Entry, Event, Pairing, Registration, Round
from tournaments.selectors.field import entries_without_decks, uneven_sides
from tournaments.selectors.lookups import get_pairing, get_round
from tournaments.selectors.manual_cards import manual_cards_problem
from tournaments.selectors.review import outdated_table_warnings, review_round
from tournaments.selectors.rounds import (
    current_round,
    next_step,
    open_calls,
    open_tables,
    planned_rounds,
    tables_of,
    with_details,
)
from tournaments.selectors.standings import playing_filter
from tournaments.services import clock, events, manual_pairing, results, rounds
from tournaments.slips import describe_score
from tournaments.views.decorators import button_view, throttled_live_page
from tournaments.views.pages import event_page, get_event_as_organiser, get_event_as_staff
from tournaments.views.room import join_link_context


@throttled_live_page
def desk(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event_as_staff(request, event_id)
    last = event.rounds.last()
    context: dict[str, Any] = {
        "planned_rounds": planned_rounds(event),
        "step": next_step(event),
        "next_round": last.number + 1 if last else 1,
        "waiting": event.entries.filter(status=Entry.Status.WAITING).count(),
        "unaccepted": Registration.objects.filter(member__event=event, accepted=False).count(),
    }
    if last and not last.published:
        context |= {"preview": last, "review": review_round(last)}
    elif last:
        context |= _in_play(last)
    else:
        context |= _before_play(event) | join_link_context(request, event)
    return event_page(request, event, "desk", **context)


def arrange(request: HttpRequest, event_id: int, number: int) -> HttpResponse:
    event, round = get_event_as_organiser(request, event_id), get_round(event_id, number)
    return event_page(request, event, "arrange", round=round, review=review_round(round))


def slip_boxes(request: HttpRequest, event_id: int) -> HttpResponse:
    """Show the names and boxes of the table whose number is being typed."""
    event = get_event_as_staff(request, event_id)
    round = current_round(event)
    number = valid_fields(buttons.EventQueryForm(request.GET)).get("slip")
    pairing = tables_of(round).filter(table=number).first() if round and number else None
    return event_page(request, event, "_boxes", pairing=pairing, number=number)


@button_view("desk")
def key_slip(request: HttpRequest, event_id: int) -> str:
    slip, by = clean_or_refuse(buttons.SlipForm(request.POST)), get_actor(request)
    round, table = get_round(event_id, slip["round"]), slip["table"]
    if "drop" in slip:
        entry = results.drop_from_slip(round, table, slip["drop"], by=by)
        return f"{entry} has dropped."
    result = results.enter_slip(round, table, slip["box"], by=by, replace=slip["replace"])
    return f"Table {table}: {describe_score(result.score, result.match.side_names)}."


@button_view("desk")
def pair(request: HttpRequest, event_id: int) -> None:
    data, by = valid_fields(buttons.PairRoundForm(request.POST)), get_actor(request)
    how = data.get("how", "")
    cut = {"cut": True, "swiss": False}.get(how)
    rounds.pair_round(event_id, by=by, number=data.get("number"), cut=cut, by_hand=how == "by_hand")


@button_view("desk")
def pair_again(request: HttpRequest, event_id: int, number: int) -> None:
    rounds.pair_again(get_round(event_id, number).pk, by=get_actor(request))


@button_view("desk")
def pair_the_rest(request: HttpRequest, event_id: int, number: int) -> None:
    manual_pairing.pair_the_rest(get_round(event_id, number).pk, by=get_actor(request))


@button_view("desk")
def discard(request: HttpRequest, event_id: int, number: int) -> None:
    rounds.discard_round(get_round(event_id, number).pk, by=get_actor(request))


@button_view("desk")
def publish(request: HttpRequest, event_id: int, number: int) -> None:
    round, with_clock = get_round(event_id, number), "with_clock" in request.POST
    rounds.publish_round(round.pk, by=get_actor(request), with_clock=with_clock)


@button_view("desk")
def take_back(request: HttpRequest, event_id: int, number: int) -> None:
    round, discard = get_round(event_id, number), "discard_results" in request.POST
    rounds.take_back_round(round.pk, by=get_actor(request), discard_results=discard)


@button_view("desk")
def swap(request: HttpRequest, event_id: int, number: int) -> None:
    ticked = clean_or_refuse(buttons.TickedEntriesForm(request.POST))["entry"]
    if len(ticked) != 2:
        raise ValidationError("Tick exactly two names to swap.")
    manual_pairing.swap_entries(get_round(event_id, number).pk, *ticked, by=get_actor(request))


@button_view("desk")
def seat_together(request: HttpRequest, event_id: int, number: int) -> None:
    ticked = clean_or_refuse(buttons.TickedEntriesForm(request.POST))["entry"]
    manual_pairing.seat_together(get_round(event_id, number).pk, ticked, by=get_actor(request))


@button_view("desk")
def unseat(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    manual_pairing.unseat(get_pairing(event_id, pairing_id).pk, by=get_actor(request))


@button_view("desk")
def run_clock(request: HttpRequest, event_id: int, number: int) -> None:
    round, by = get_round(event_id, number), get_actor(request)
    if "minutes" in request.POST:
        clock.adjust_clock(round.pk, by=by, **clean_or_refuse(buttons.MinutesForm(request.POST)))
    elif "pause" in request.POST:
        clock.pause_clock(round.pk, by=by)
    else:
        clock.start_clock(round.pk, by=by)


@button_view("desk")
def finish(request: HttpRequest, event_id: int) -> None:
    data = clean_or_refuse(buttons.FinishEventForm(request.POST))
    events.finish_event(event_id, by=get_actor(request), **data)


@button_view("desk")
def reopen(request: HttpRequest, event_id: int) -> None:
    events.reopen_event(event_id, by=get_actor(request))


def _before_play(event: Event) -> dict[str, Any]:
    active = event.entries.filter(status=Entry.Status.ACTIVE).count()
    field = event.entries.filter(playing_filter(event)).count()
    return {
        "ready_count": field,
        "absent_count": active - field,
        "uneven_sides": uneven_sides(event),
        "without_decks": entries_without_decks(event),
        "manual_problem": manual_cards_problem(event),
    }


def _in_play(round: Round) -> dict[str, Any]:
    event, pairings = round.event, list(tables_of(round))
    alone = [p for p in pairings if p.kind in (Pairing.Kind.BYE, Pairing.Kind.LOSS)]
    # A late entry can still be seated, against the entry with the bye or another late entry.
    unseated = [pairing for pairing in alone if pairing.entries[0].active]
    late = len(unseated) > 1 and any(pairing.kind == Pairing.Kind.LOSS for pairing in unseated)
    earlier = with_details(open_tables(event).exclude(round=round))
    unfinished = [*earlier, *(pairing for pairing in pairings if pairing.in_play)]
    return {
        "round": round,
        "unfinished": unfinished,
        "finished_tables": [pairing for pairing in pairings if not pairing.in_play],
        "table_count": sum(pairing.table is not None for pairing in pairings),
        "in_count": sum(pairing.score is not None for pairing in pairings),
        "calls": open_calls(event),
        "unseated": [pairing.entries[0] for pairing in unseated[:2]] if late and unfinished else [],
        "outdated_tables": outdated_table_warnings(round, pairings) if round.knockout else [],
    }
