"""The printable slips, poster and passes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.addresses import public_url, qr_code
from hall.forms import clean_or_refuse, errors_as_messages
from tournaments.forms import buttons
from tournaments.models import Event
from tournaments.selectors.lookups import get_event
from tournaments.selectors.penalties import losses_at_open_tables
from tournaments.selectors.rounds import published_rounds, tables_of
from tournaments.selectors.slips import slip_editions
from tournaments.services.passes import issue_passes
from tournaments.views.pages import event_page, get_event_as_organiser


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
