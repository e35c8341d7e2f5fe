"""The transparent page that OBS lays over the video."""

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from broadcast.selectors.overlay import overlay_of, overlay_version
from hall.polling import is_poll, live
from tournaments.selectors.lookups import get_event


@live(overlay_version)
@require_safe
def page(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    template = "broadcast/_overlay.html" if is_poll(request) else "broadcast/overlay.html"
    return TemplateResponse(request, template, {"event": event, "overlay": overlay_of(event)})
