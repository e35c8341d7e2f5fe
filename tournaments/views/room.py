"""The projector page, and the printable slips, poster and passes."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.addresses import public_url, qr_code
from accounts.services.guests import issue_guest_link
from hall.forms import valid_fields
from tournaments.forms import buttons
from tournaments.models import Entry, Event, Round
from tournaments.selectors import listings
from tournaments.selectors.events import entries_of
from tournaments.selectors.lookups import get_event
from tournaments.selectors.rounds import current_round, open_tables, published_rounds, tables_of
from tournaments.views.decorators import throttled_live_page
from tournaments.views.pages import event_page, get_event_as_organiser

SLIDES = ("pairings", "standings", "bracket", "clock", "join")
#: A bracket column with more matches than this would be too small to read on a projector.
MAX_COLUMN_MATCHES = 8


@throttled_live_page
def projector(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    round, unfinished = current_round(event), open_tables(event)
    selected = valid_fields(buttons.EventQueryForm(request.GET)).get("show", "")
    chosen = [selected] if selected in SLIDES and round else []
    slides = chosen or _slides(event, round, unfinished.exists())
    context: dict[str, object] = {
        "round": round,
        "slides": slides,
        "unfinished": unfinished,
        "selected": selected,
    }
    if "join" in slides:
        context |= join_link_context(request, event)
        # The newest first, so that whoever has just joined sees their name come up.
        context["entries"] = entries_of(event).filter(status=Entry.Status.ACTIVE).order_by("-id")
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
    return event_page(request, event, "projector", choices=SLIDES, **context)


def slips(request: HttpRequest, event_id: int, number: int) -> HttpResponse:
    event = get_event(event_id)
    round = get_object_or_404(published_rounds(event), number=number)
    tables = tables_of(round).exclude(match=None)
    return event_page(request, event, "slips", round=round, tables=tables)


def poster(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    return event_page(request, event, "poster", **join_link_context(request, event))


@require_POST
@never_cache
@transaction.atomic
def passes(request: HttpRequest, event_id: int) -> HttpResponse:
    """Show a QR code for each guest, or for one entry's guests, that signs in their phone."""
    event = get_event_as_organiser(request, event_id)
    guests = event.members.filter(player__user=None, player__banned_at=None)
    if entry_id := valid_fields(buttons.PassesForm(request.POST)).get("entry"):
        guests = guests.filter(entry=entry_id)
    seat, passes_made = reverse("tournaments:me", args=[event_id]), []
    for member in guests.order_by("player__key"):
        guest = issue_guest_link(member.player_id, by=get_actor(request))
        url = public_url(request, f"{guest.path}?next={seat}")
        passes_made.append({"name": guest.player.name, "url": url, "code": qr_code(url)})
    return event_page(request, event, "passes", passes=passes_made)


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
