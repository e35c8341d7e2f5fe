"""What anyone may read. The long lists are lazy, since their templates keep them by version."""

from functools import partial

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import SimpleLazyObject

from accounts.actors import get_actor
from files.numbers import parse_integer
from hall.http import HtmxRequest
from tournaments.models import Entry, Event
from tournaments.models.events import MAX_ROUNDS
from tournaments.selectors import metagame, sheets
from tournaments.selectors.events import entries_of, entries_with_decks, with_sizes
from tournaments.selectors.rounds import (
    current_round,
    planned_rounds,
    published_rounds,
    tables_of,
)
from tournaments.views.pages import event_of, paced, show


def index(request: HttpRequest) -> HttpResponse:
    events, player = with_sizes(), get_actor(request).player
    over = Event.Status.FINISHED
    context = {
        "running": events.filter(status=Event.Status.RUNNING),
        "coming": events.filter(status=Event.Status.OPEN).order_by("starts_at"),
        "page": Paginator(events.filter(status=over), 24).get_page(request.GET.get("page")),
        "entered": set(player.memberships.values_list("event", flat=True)) if player else (),
    }
    return render(request, "tournaments/index.html", context)


@paced
def event(request: HttpRequest, event_id: int) -> HttpResponse:
    event = event_of(event_id)
    if event.finished:
        return show(
            request,
            event,
            "results",
            placings=SimpleLazyObject(partial(sheets.final_sheet, event)),
            brought=SimpleLazyObject(entries_with_decks(event).in_bulk),
            sides=SimpleLazyObject(partial(metagame.side_records, event)),
            cards=SimpleLazyObject(partial(metagame.most_played, event)),
        )
    entries = entries_of(event)
    return show(
        request,
        event,
        "event",
        round=current_round(event),
        planned=planned_rounds(event),
        entries=entries.exclude(status=Entry.Status.WAITING),
        waiting=entries.filter(status=Entry.Status.WAITING).order_by("entered_at", "id"),
    )


@paced
def pairings(request: HttpRequest, event_id: int, number: int | None = None) -> HttpResponse:
    """A round's tables. With no number it follows the current round."""
    event = event_of(event_id)
    rounds = published_rounds(event)
    round = get_object_or_404(rounds, number=number) if number else rounds.last()
    if round is None:
        return show(request, event, "pairings")
    return show(
        request,
        event,
        "pairings",
        round=round,
        rounds=rounds,
        by_name=request.GET.get("by") == "name",
        tables=tables_of(round),
        sitters=SimpleLazyObject(partial(sheets.by_name, round)),
    )


@paced
def standings(request: HttpRequest, event_id: int) -> HttpResponse:
    event = event_of(event_id)
    rounds, through = published_rounds(event).filter(knockout=False), _through(request)
    rows = SimpleLazyObject(partial(sheets.swiss_sheet, event, through))
    return show(request, event, "standings", rounds=rounds, through=through, rows=rows)


def arithmetic(request: HtmxRequest, event_id: int, entry_id: int) -> HttpResponse:
    """How one entry's points and tiebreakers come about."""
    event = event_of(event_id)
    sheet = sheets.swiss_sheet(event, _through(request))
    rows = {row.entry.pk: row for row in sheet}
    if entry_id not in rows:
        raise Http404("That entry is not in the standings.")
    row = rows[entry_id]
    return show(
        request,
        event,
        "_arithmetic" if request.htmx else "arithmetic",
        row=row,
        rows=rows,
        above=sheet[row.place - 2] if row.place > 1 else None,
        opponents=[rows[pk] for pk in row.standing.opponents],
    )


@paced
def bracket(request: HttpRequest, event_id: int) -> HttpResponse:
    event = event_of(event_id)
    if not event.has_bracket:
        return redirect("tournaments:standings", event_id)
    parts = SimpleLazyObject(partial(sheets.bracket_sheet, event))
    begun = published_rounds(event).filter(knockout=True).exists()
    return show(request, event, "bracket", parts=parts, begun=begun)


def _through(request: HttpRequest) -> int | None:
    number = parse_integer(request.GET.get("after", ""))
    return number if number and 0 < number <= MAX_ROUNDS else None
