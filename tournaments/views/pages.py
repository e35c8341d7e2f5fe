"""Renders an event's pages, and guards those for the staff."""

from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from accounts.actors import get_actor
from tournaments.access import duty_of, require_organiser, require_staff
from tournaments.models import Event, StaffMember
from tournaments.selectors.lookups import get_event


def get_event_as_staff(request: HttpRequest, event_id: int) -> Event:
    event = get_event(event_id)
    require_staff(get_actor(request), event, "open this page")
    return event


def get_event_as_organiser(request: HttpRequest, event_id: int) -> Event:
    event = get_event(event_id)
    require_organiser(get_actor(request), event, "open this page")
    return event


def event_page(request: HttpRequest, event: Event, name: str, **context: Any) -> TemplateResponse:
    """Return a page of an event, with the context that the header and tabs need."""
    actor = get_actor(request)
    duty = duty_of(actor, event)
    own = event.members.filter(player=actor.player).first() if actor.player else None
    shared = {
        "event": event,
        "layout": "tournaments/base.html",
        "is_staff": duty is not None,
        "is_organiser": duty == StaffMember.Duty.ORGANISER,
        "own_id": own.entry_id if own else None,
    }
    return TemplateResponse(request, f"tournaments/{name}.html", shared | context)
