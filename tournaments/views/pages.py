"""Renders an event's pages, and guards those for the staff."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.utils.safestring import SafeString

from accounts.actors import get_actor
from accounts.permissions import Permission
from hall.polling import is_poll
from hall.sharing import shared
from tournaments.access import (
    JUDGING_DUTIES,
    SCOREKEEPING_DUTIES,
    duty_of,
    require_judge,
    require_organiser,
    require_scorekeeper,
    require_staff,
)
from tournaments.models import Event, StaffMember
from tournaments.selectors.events import own_entry_id
from tournaments.selectors.lookups import get_event
from tournaments.selectors.versions import list_versions


def get_event_as_staff(request: HttpRequest, event_id: int) -> Event:
    event = get_event(event_id)
    require_staff(get_actor(request), event, "open this page")
    return event


def get_event_as_judge(request: HttpRequest, event_id: int) -> Event:
    event = get_event(event_id)
    require_judge(get_actor(request), event, "open this page")
    return event


def get_event_as_scorekeeper(request: HttpRequest, event_id: int) -> Event:
    event = get_event(event_id)
    require_scorekeeper(get_actor(request), event, "open this page")
    return event


def get_event_as_organiser(request: HttpRequest, event_id: int) -> Event:
    event = get_event(event_id)
    require_organiser(get_actor(request), event, "open this page")
    return event


def event_page(request: HttpRequest, event: Event, name: str, **context: Any) -> TemplateResponse:
    """Return a page of an event, or for a poll only its `live` block."""
    duty = cache(lambda: duty_of(get_actor(request), event))
    common = {
        "event": event,
        "layout": "tournaments/_live.html" if is_poll(request) else "tournaments/base.html",
        # A template calls these, so a poll reads the session only if it must.
        "is_staff": lambda: duty() is not None,
        "is_organiser": lambda: duty() == StaffMember.Duty.ORGANISER,
        "is_scorekeeper": lambda: duty() in SCOREKEEPING_DUTIES,
        "is_judge": lambda: (
            duty() in JUDGING_DUTIES or get_actor(request).has_perm(Permission.JUDGE)
        ),
        "own_id": cache(lambda: own_entry_id(get_actor(request), event)),
    }
    return TemplateResponse(request, f"tournaments/{name}.html", common | context)


def event_list(
    request: HttpRequest,
    event: Event,
    name: str,
    get_context: Callable[[], dict[str, Any]],
    *key: object,
) -> SafeString:
    """Draw a list that is the same for everybody, so its template is not given the request.

    A first load is exact. While results pour into a large event, a poll may lag a few seconds.
    """

    def draw() -> SafeString:
        event.refresh_from_db()  # It was read before the version, and may have changed since.
        return render_to_string(f"tournaments/lists/{name}.html", {"event": event, **get_context()})

    versions = list_versions(event.pk)
    return shared((name, event.pk, *key), versions if is_poll(request) else versions[-1:], draw)
