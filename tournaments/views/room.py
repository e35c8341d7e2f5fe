"""The projector page, and the printable slips, poster and passes."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.addresses import public_url, qr_code
from hall.forms import clean_or_refuse, errors_as_messages, valid_fields
from hall.polling import live
from tournaments.forms import buttons
from tournaments.models import Event, Round
from tournaments.selectors import listings
from tournaments.selectors.lookups import get_event
from tournaments.selectors.penalties import losses_at_open_tables
from tournaments.selectors.rounds import current_round, open_tables, published_rounds, tables_of
from tournaments.selectors.rows import entry_rows
from tournaments.selectors.slips import slip_editions
from tournaments.selectors.versions import lists_version
from tournaments.services.passes import issue_passes
from tournaments.views.pages import event_list, event_page, get_event_as_organiser

SLIDES = ("pairings", "standings", "bracket", "clock", "join")
#: A bracket column with more matches than this would be too small to read on a projector.
MAX_COLUMN_MATCHES = 8


@live(lists_version)
def projector(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    round = current_round(event)
    unfinished = list(open_tables(event).values_list("table", flat=True))
    selected = valid_fields(buttons.EventQueryForm(request.GET)).get("show", "")
    chosen = [selected] if selected in SLIDES and round else []
    slides = chosen or _slides(event, round, bool(unfinished))
    context: dict[str, object] = {
        "round": round,
        "slides": slides,
        "unfinished": unfinished,
        "selected": selected,
    }
    if "join" in slides:
        context |= join_link_context(request, event)
    lists = partial(_projected_lists, event, round, slides)
    context["list"] = event_list(request, event, "projector", lists, round and round.pk, *slides)
    return event_page(request, event, "projector", choices=SLIDES, **context)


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


def slips(request: HttpRequest, event_id: int, number: int) -> HttpResponse:
    event = get_event(event_id)
    round = get_object_or_404(published_rounds(event), number=number)
    tables = tables_of(round).exclude(match=None)
    losses, editions = losses_at_open_tables(event), slip_editions(round, tables)
    return event_page(
        request, event, "slips", round=round, tables=tables, losses=losses, editions=editions
    )


def poster(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    return event_page(request, event, "poster", **join_link_context(request, event))


@require_POST
@never_cache
def passes(request: HttpRequest, event_id: int) -> HttpResponse:
    """Show a QR code for each guest, or for one entry's guests, that lets their phone play."""
    event = get_event_as_organiser(request, event_id)
    with errors_as_messages(request):
        wanted, made = clean_or_refuse(buttons.PassesForm(request.POST)), []
        for link in issue_passes(event_id, **wanted, by=get_actor(request)):
            url = public_url(request, link.path)
            made.append({"name": link.player.name, "url": url, "code": qr_code(url)})
        return event_page(request, event, "passes", passes=made)
    return redirect("tournaments:players", event_id)


def join_link_context(request: HttpRequest, event: Event) -> dict[str, object]:
    url = public_url(request, reverse("tournaments:join", args=[event.pk]))
    return {"join_url": url, "join_code": qr_code(url)}


def _slides(event: Event, round: Round | None, playing: bool) -> list[str]:
    """Return the slides to show at this stage of the event."""
    if round is None:
        return ["join"]
    bracket = ["bracket"] if round.knockout else []
    if playing:
        return ["pairings", *bracket]
    return ["standings", *bracket] if event.finished or not bracket else bracket
