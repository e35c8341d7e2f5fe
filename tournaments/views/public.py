"""The public event pages."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.actors import get_actor
from accounts.models import Player
from hall.forms import valid_fields
from hall.http import HtmxRequest, get_page
from hall.polling import live
from tournaments.access import duty_of
from tournaments.forms import buttons
from tournaments.models import Entry, Event
from tournaments.selectors import listings, metagame
from tournaments.selectors.events import events_with_size
from tournaments.selectors.lists import opened_lists_by_entry
from tournaments.selectors.lookups import get_event
from tournaments.selectors.places import places_of
from tournaments.selectors.placings import no_champion_reason
from tournaments.selectors.rounds import current_round, planned_rounds, rounds_so_far
from tournaments.selectors.rows import entry_rows, table_rows
from tournaments.selectors.versions import lists_version
from tournaments.views.pages import event_list, event_page


def index(request: HttpRequest) -> HttpResponse:
    events, player = events_with_size(), get_actor(request).player
    over = Event.Status.FINISHED
    context = {
        "running": events.filter(status=Event.Status.RUNNING),
        "coming": events.filter(status=Event.Status.OPEN).order_by("starts_at"),
        "page": get_page(request, events.filter(status=over), 24),
        "entered": set(player.memberships.values_list("event", flat=True)) if player else (),
    }
    return render(request, "tournaments/index.html", context)


def places(request: HttpRequest, player_id: int) -> HttpResponse:
    """List every place that a player has taken."""
    player = get_object_or_404(Player, pk=player_id)
    context = {"player": player, "page": get_page(request, places_of(player), 50)}
    return render(request, "tournaments/places.html", context)


@live(lists_version)
def event(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    if event.finished:
        listed = event_list(request, event, "results", partial(_results, event))
        return event_page(request, event, "results", list=listed)
    return event_page(
        request,
        event,
        "event",
        round=current_round(event),
        planned_rounds=planned_rounds(event),
        list=event_list(request, event, "entries", partial(_entries, event)),
    )


def _results(event: Event) -> dict[str, Any]:
    return {
        "placings": listings.final_rows(event),
        "no_champion": partial(no_champion_reason, event),
        "lists": opened_lists_by_entry(event),
        "sides": metagame.side_records(event),
        "cards": metagame.most_played_cards(event),
    }


def _entries(event: Event) -> dict[str, Any]:
    queue = event.entries.filter(status=Entry.Status.WAITING).order_by("entered_at", "id")
    queued, rows = list(queue.values_list("pk", flat=True)), entry_rows(event)
    waiting = [rows.pop(pk) for pk in queued if pk in rows]
    return {"entries": list(rows.values()), "waiting": waiting}


@live(lists_version)
def pairings(request: HttpRequest, event_id: int, number: int | None = None) -> HttpResponse:
    """Show a round's tables. Without a number, show the current round."""
    event = get_event(event_id)
    rounds = rounds_so_far(event)
    round = next((each for each in reversed(rounds) if not number or each.number == number), None)
    if round is None and number:
        raise Http404("That round is not published.")
    if round is None:
        return event_page(request, event, "pairings")
    by_name = valid_fields(buttons.EventQueryForm(request.GET)).get("by") == "name"
    for_staff = not by_name and duty_of(get_actor(request), event) is not None

    def tables() -> dict[str, Any]:
        rows = listings.pairings_by_name(round) if by_name else table_rows(round)
        return {"rows": rows, "for_staff": for_staff}

    name = "pairings_by_name" if by_name else "pairings"
    listed = event_list(request, event, name, tables, round.pk, for_staff)
    return event_page(
        request, event, "pairings", round=round, rounds=rounds, by_name=by_name, list=listed
    )


@live(lists_version)
def standings(request: HttpRequest, event_id: int) -> HttpResponse:
    event, through = get_event(event_id), _after_round(request)
    rounds = [each for each in rounds_so_far(event) if not each.knockout]
    if not rounds:
        return event_page(request, event, "standings")
    # Any later round would be one more copy of the same list.
    counted = through if through and through <= rounds[-1].number else None
    listed = event_list(request, event, "standings", partial(_standings, event, counted), counted)
    return event_page(request, event, "standings", rounds=rounds, through=through, list=listed)


def _standings(event: Event, through: int | None) -> dict[str, Any]:
    rounds = rounds_so_far(event)
    return {
        "rows": listings.standings_rows(event, through),
        "through": through,
        "latest": through or sum(not round.knockout for round in rounds),
        "cut_begun": any(round.knockout for round in rounds),
    }


def _has_cut_begun(event: Event) -> bool:
    return any(round.knockout for round in rounds_so_far(event))


def tiebreakers(request: HtmxRequest, event_id: int, entry_id: int) -> HttpResponse:
    """Show how one entry's points and tiebreakers are computed."""
    event = get_event(event_id)
    sheet = listings.standings_rows(event, _after_round(request))
    rows = {row.entry.pk: row for row in sheet}
    if entry_id not in rows:
        raise Http404("That entry is not in the standings.")
    if kept_from := rows[entry_id].standing.kept_from:
        sheet = listings.standings_rows(event, kept_from)
        rows = {row.entry.pk: row for row in sheet}
    row = rows[entry_id]
    return event_page(
        request,
        event,
        "_tiebreakers" if request.htmx else "tiebreakers",
        row=row,
        rows=rows,
        kept_from=kept_from,
        above=sheet[row.place - 2] if row.place > 1 else None,
        opponents=[rows[pk] for pk in row.standing.opponents],
    )


@live(lists_version)
def bracket(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    if not event.has_bracket:
        return redirect("tournaments:standings", event_id)
    listed = event_list(request, event, "bracket", partial(_bracket, event))
    return event_page(request, event, "bracket", list=listed)


def _bracket(event: Event) -> dict[str, Any]:
    return {"parts": listings.bracket_columns(event), "begun": _has_cut_begun(event)}


def _after_round(request: HttpRequest) -> int | None:
    return valid_fields(buttons.EventQueryForm(request.GET)).get("after")
