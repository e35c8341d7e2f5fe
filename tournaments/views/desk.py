"""The desk, where the staff run each round, and its buttons."""

from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse

from accounts.actors import get_actor
from hall.forms import clean_or_refuse, valid_fields
from hall.polling import is_poll, live
from matches.models import Result
from matches.scores import describe_score
from tournaments.forms import buttons
from tournaments.models import Entry, Event, Registration, Round
from tournaments.selectors.advancing import advance_made
from tournaments.selectors.calls import open_calls
from tournaments.selectors.clashes import clashes_of
from tournaments.selectors.events import last_change
from tournaments.selectors.field import entries_without_decks, uneven_sides
from tournaments.selectors.lookups import get_pairing, get_round
from tournaments.selectors.manual_cards import manual_cards_problem
from tournaments.selectors.misfits import misfits_of
from tournaments.selectors.penalties import losses_at_open_tables, losses_for_next_table
from tournaments.selectors.placings import no_champion_reason
from tournaments.selectors.review import review_round
from tournaments.selectors.rounds import (
    current_round,
    last_round,
    latecomers_to_seat,
    next_step,
    open_tables,
    planned_rounds,
    round_progress,
    tables_of,
)
from tournaments.selectors.rows import rows_changed_since, rows_of_tables, table_rows
from tournaments.selectors.standings import playing_filter
from tournaments.selectors.versions import event_version, only_results_since
from tournaments.services import clock, events, manual_pairing, repairs, results, rounds
from tournaments.services.passes import passes_of
from tournaments.services.staleness import TABLES, ensure_unchanged, table_is_gone
from tournaments.views.decorators import button_view
from tournaments.views.pages import event_page, get_event_as_scorekeeper, get_event_as_staff
from tournaments.views.room import join_link_context


@live(event_version)
def desk(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event_as_staff(request, event_id)
    last = last_round(event)
    context: dict[str, Any] = {
        "planned_rounds": planned_rounds(event),
        "step": next_step(event),
        "next_round": last.number + 1 if last else 1,
        "waiting": event.entries.filter(status=Entry.Status.WAITING).count(),
        "misfits": misfits_of(event),
        "waiting_losses": [] if event.finished else losses_for_next_table(event),
        **Registration.objects.filter(member__event=event, accepted=False).aggregate(
            unaccepted=Count("pk", filter=Q(unverified=True)),
            barred=Count("pk", filter=Q(unverified=False)),
        ),
    }
    if last and not event.finished:
        context["clashes"] = clashes_of(last)
        context["advanced"] = advance_made(last if last.published else current_round(event))
    if last and not last.published:
        context |= {"preview": last, "review": review_round(last)}
    elif last:
        context |= _in_play(last, _version_shown(request, event))
    else:
        context |= _before_play(event) | join_link_context(request, event)
    return event_page(request, event, "desk", seen=last_change(event), **context)


def arrange(request: HttpRequest, event_id: int, number: int) -> HttpResponse:
    event, round = get_event_as_scorekeeper(request, event_id), get_round(event_id, number)
    review = review_round(round)
    return event_page(
        request, event, "arrange", round=round, review=review, seen=last_change(event)
    )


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
    event, table, entries = get_event_as_staff(request, event_id), slip["table"], slip["entries"]
    round = event.rounds.filter(number=slip["round"]).first()
    if round is None:
        raise table_is_gone(event, entries)
    if "drop" in slip:
        entry = results.drop_from_slip(
            round,
            table,
            slip["drop"],
            by=by,
            entries=entries,
            edition=slip["edition"],
            confirmed=slip["confirmed"],
        )
        return f"{entry} has dropped. To undo that, let them in under Players."
    given = ("edition", "names_checked", "replace", "replaces", "despite_penalty")
    answers = {name: slip[name] for name in given}
    result = results.enter_slip(round, table, slip["box"], by=by, entries=entries, **answers)
    entered = f"Table {table}: {describe_score(result.score, result.match.side_names)}."
    return (
        entered if result.match.score else f"{entered} You play there, so it is only your report."
    )


@button_view("desk")
def pair(request: HttpRequest, event_id: int) -> None:
    data, by = valid_fields(buttons.PairRoundForm(request.POST)), get_actor(request)
    how = data.get("how", "")
    cut = {"cut": True, "swiss": False}.get(how)
    rounds.pair_round(event_id, by=by, number=data.get("number"), cut=cut, by_hand=how == "by_hand")


@button_view("desk")
def pair_again(request: HttpRequest, event_id: int, number: int) -> None:
    rounds.pair_again(
        _round_seen(request, event_id, number).pk, by=get_actor(request), seen=_seen(request)
    )


@button_view("desk")
def pair_the_rest(request: HttpRequest, event_id: int, number: int) -> None:
    manual_pairing.pair_the_rest(_round_seen(request, event_id, number).pk, by=get_actor(request))


@button_view("desk")
def discard(request: HttpRequest, event_id: int, number: int) -> None:
    rounds.discard_round(
        _round_seen(request, event_id, number).pk, by=get_actor(request), seen=_seen(request)
    )


@button_view("desk")
def publish(request: HttpRequest, event_id: int, number: int) -> None:
    round, with_clock = _round_seen(request, event_id, number), "with_clock" in request.POST
    rounds.publish_round(
        round.pk, by=get_actor(request), with_clock=with_clock, seen=_seen(request)
    )


@button_view("desk")
def take_back(request: HttpRequest, event_id: int, number: int) -> None:
    round, discard = _round_seen(request, event_id, number), "discard_results" in request.POST
    rounds.take_back_round(
        round.pk, by=get_actor(request), discard_results=discard, seen=_seen(request)
    )


@button_view("desk")
def swap(request: HttpRequest, event_id: int, number: int) -> str | None:
    ticked = clean_or_refuse(buttons.TickedEntriesForm(request.POST))["entry"]
    if len(ticked) != 2:
        raise ValidationError("Tick exactly two names to swap.")
    round = _round_seen(request, event_id, number)
    manual_pairing.swap_entries(round.pk, *ticked, by=get_actor(request), seen=_seen(request))
    return "Swapped. Print the slips of those tables again." if round.published else None


@button_view("desk")
def seat_together(request: HttpRequest, event_id: int, number: int) -> None:
    ticked = clean_or_refuse(buttons.TickedEntriesForm(request.POST))["entry"]
    manual_pairing.seat_together(
        _round_seen(request, event_id, number).pk,
        ticked,
        by=get_actor(request),
        seen=_seen(request),
    )


@button_view("desk")
def unseat(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    manual_pairing.unseat(get_pairing(event_id, pairing_id).pk, by=get_actor(request))


@button_view("desk")
def run_clock(request: HttpRequest, event_id: int, number: int) -> None:
    round, by = _round_seen(request, event_id, number), get_actor(request)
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


@button_view("desk")
def repair(request: HttpRequest, event_id: int) -> None:
    data = clean_or_refuse(buttons.RepairForm(request.POST))
    repairs.repair_event(event_id, by=get_actor(request), **data)


def _round_seen(request: HttpRequest, event_id: int, number: int) -> Round:
    """Return the round that a button names. If it was discarded meanwhile, say so."""
    event = get_event_as_staff(request, event_id)
    if not event.rounds.filter(number=number).exists():
        ensure_unchanged(event, _seen(request), TABLES, f"Round {number} is gone")
    return get_round(event_id, number)


def _seen(request: HttpRequest) -> int | None:
    seen: int | None = clean_or_refuse(buttons.SeenForm(request.POST))["seen"]
    return seen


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


def _version_shown(request: HttpRequest, event: Event) -> int | None:
    """Return the version that the polling desk shows, if only results have come in since."""
    shown = valid_fields(buttons.EventQueryForm(request.GET)).get("v") if is_poll(request) else None
    return shown if shown and only_results_since(event.pk, shown) else None


def _in_play(round: Round, shown: int | None) -> dict[str, Any]:
    """With `shown`, the round's lists hold only the tables that have changed since."""
    event, progress = round.event, round_progress(round)
    tables = rows_changed_since(round, shown) if shown else table_rows(round)
    earlier = rows_of_tables(open_tables(event).exclude(round=round)) if progress.earlier else []
    disputed = open_tables(event).filter(match__result__status=Result.Status.DISPUTED)
    return {
        "round": round,
        "progress": progress,
        "only_changes": bool(shown),
        "earlier_tables": earlier,
        "open_tables": [table for table in tables if table.in_play],
        "finished_tables": [table for table in tables if not table.in_play],
        "disputed": rows_of_tables(disputed) if progress.disputed else [],
        "calls": open_calls(event),
        "latecomers": latecomers_to_seat(round),
        "losses": losses_at_open_tables(event),
        # These are called only where the page offers to finish.
        "no_champion": partial(no_champion_reason, event),
        "has_passes": passes_of(event).exists,
    }
