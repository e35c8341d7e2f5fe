"""The end of an event: its prizes, its places as a file, and its final report."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.actors import SPECTATOR, get_actor
from accounts.limits import limit_slow_request
from hall.forms import clean_or_refuse
from hall.http import file_response
from hall.polling import live
from tournaments.forms.buttons import HandOutForm
from tournaments.selectors.exports import MEDIA_TYPES, export_places
from tournaments.selectors.final_report import final_report_of
from tournaments.selectors.lookups import get_entry, get_event
from tournaments.selectors.prizes import prize_winners
from tournaments.selectors.versions import event_version
from tournaments.services.prizes import hand_out_prize
from tournaments.views.decorators import button_view
from tournaments.views.pages import event_page, get_event_as_staff


@live(event_version)
def prizes(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event_as_staff(request, event_id)
    rows = prize_winners(event)
    left = sum(bool(row.due) and not row.handed_out for row in rows)
    return event_page(request, event, "prizes", rows=rows, left=left)


@button_view("prizes")
def hand_out(request: HttpRequest, event_id: int, entry_id: int) -> None:
    data, entry = clean_or_refuse(HandOutForm(request.POST)), get_entry(event_id, entry_id)
    hand_out_prize(
        entry.pk, by=get_actor(request), given=not data["take_back"], prize=data["prize"]
    )


@require_safe
def places_file(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    limit_slow_request(request)
    name, content = export_places(event, by=get_actor(request))
    return file_response(content, name, MEDIA_TYPES["csv"])


@require_safe
def final_report(request: HttpRequest, event_id: int) -> HttpResponse:
    """With `?public`, the staff get the copy that everyone else does, to pin on the wall."""
    event = get_event(event_id)
    limit_slow_request(request)
    reader = SPECTATOR if "public" in request.GET else get_actor(request)
    return event_page(request, event, "final_report", report=final_report_of(event, by=reader))
