"""The projector, which follows one event or takes several in turn."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from zlib import crc32

from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from hall.forms import valid_fields
from hall.polling import is_poll, live
from tournaments.forms import buttons
from tournaments.models import Event, Round
from tournaments.selectors import listings
from tournaments.selectors.lookups import get_event
from tournaments.selectors.room import MAX_PROJECTED, events_in_the_room
from tournaments.selectors.rounds import current_round, open_tables
from tournaments.selectors.rows import entry_rows
from tournaments.selectors.versions import lists_version
from tournaments.views.pages import event_list, event_page
from tournaments.views.room import join_link_context

SLIDES = ("pairings", "standings", "bracket", "clock", "join")
#: A bracket column with more matches than this would be too small to read on a projector.
MAX_COLUMN_MATCHES = 8


@live(lists_version)
def projector(request: HttpRequest, event_id: int) -> HttpResponse:
    event, selected = get_event(event_id), _selected_slide(request)
    screens = [_screen(request, event, selected)]
    return event_page(
        request, event, "projector", screens=screens, choices=SLIDES, selected=selected
    )


def _followed(events: str = "") -> list[int]:
    """Return the ids in the address, or else those of the events in the room."""
    if events:
        return list(dict.fromkeys(map(int, events.split(","))))[:MAX_PROJECTED]
    return events_in_the_room()


def _version_of_several(events: str = "") -> int:
    return crc32(repr([(pk, lists_version(pk)) for pk in _followed(events)]).encode())


@live(_version_of_several)
def several(request: HttpRequest, events: str = "") -> HttpResponse:
    ids, selected = _followed(events), _selected_slide(request)
    offered = Event.objects.in_bulk(ids if is_poll(request) else [*ids, *events_in_the_room()])
    followed = [offered[pk] for pk in ids if pk in offered]
    if events and not followed:
        raise Http404("None of these events exists.")
    context = {
        "layout": f"tournaments/{'_live' if is_poll(request) else 'room'}.html",
        "screens": [_screen(request, event, selected) for event in followed],
        "offered": [(offered[pk], pk in ids, _toggled(ids, pk)) for pk in sorted(offered)],
        "is_chosen": bool(events),
        "selected": selected,
    }
    return TemplateResponse(request, "tournaments/projector.html", context)


def _toggled(ids: Sequence[int], event_id: int) -> str:
    """Return the address that follows these events, with this one put in or left out."""
    others = ",".join(map(str, sorted(set(ids) ^ {event_id})[:MAX_PROJECTED]))
    return reverse("tournaments:projectors", args=[others] if others else [])


def _selected_slide(request: HttpRequest) -> str:
    selected: str = valid_fields(buttons.EventQueryForm(request.GET)).get("show", "")
    return selected


def _screen(request: HttpRequest, event: Event, selected: str) -> dict[str, Any]:
    """Return what the projector shows of one event."""
    round = current_round(event)
    unfinished = list(open_tables(event).values_list("table", flat=True))
    chosen = [selected] if selected in SLIDES and round else []
    slides = chosen or _slides(event, round, bool(unfinished))
    lists = partial(_projected_lists, event, round, slides)
    return {
        "event": event,
        "round": round,
        "slides": slides,
        "unfinished": unfinished,
        "list": event_list(request, event, "projector", lists, round and round.pk, *slides),
        **(join_link_context(request, event) if "join" in slides else {}),
    }


def _projected_lists(event: Event, round: Round | None, slides: list[str]) -> dict[str, Any]:
    context: dict[str, Any] = {"slides": slides}
    if "join" in slides:
        # The newest first, so that whoever has just joined sees their name come up.
        context["entries"] = [each for each in reversed(entry_rows(event).values()) if each.active]
    if round and "pairings" in slides:
        context["player_rows"] = listings.pairings_by_name(round)
    if "standings" in slides:
        over = event.finished or event.is_knockout
        context["rows"] = listings.final_rows(event) if over else listings.standings_rows(event)
    if "bracket" in slides and event.has_bracket:
        context["parts"] = {
            title: [column for column in columns if len(column) <= MAX_COLUMN_MATCHES]
            for title, columns in listings.bracket_columns(event).items()
        }
    return context


def _slides(event: Event, round: Round | None, playing: bool) -> list[str]:
    """Return the slides to show at this stage of the event."""
    if round is None:
        return ["join"]
    bracket = ["bracket"] if round.knockout else []
    if playing:
        return ["pairings", *bracket]
    return ["standings", *bracket] if event.finished or not bracket else bracket
