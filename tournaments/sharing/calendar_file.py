"""Writes events as iCalendar, by RFC 5545."""

import re
from collections.abc import Iterable
from datetime import UTC, timedelta

import icalendar
from django.utils import timezone

from games.registry import get_game
from shop.brand import current_brand
from tournaments.models import Event
from tournaments.pairing.swiss import default_rounds
from tournaments.sharing.results import describe_event

MEDIA_TYPE = "text/calendar; charset=utf-8"

_REFRESH = timedelta(hours=6)
#: For the guess at an event's length.
_USUAL_FIELD, _USUAL_MINUTES, _BREAK_MINUTES = 8, 50, 10
_LONGEST = timedelta(hours=12)
#: The format has no way to write these.
_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\x7f]")


def write_calendar(
    events: Iterable[Event], hall_key: str, origin: str, *, feed_of: str | None
) -> bytes:
    """Write events that come from `events_with_size`.

    `feed_of` is a feed's game, or "" for all games. A file that is opened once has None, since
    some apps make a new calendar for any file that has a name.
    """
    calendar, brand = icalendar.Calendar(), current_brand()
    calendar.add("prodid", "-//Mythhall//Events//EN")
    calendar.add("version", "2.0")
    if feed_of is not None:
        name = f"{brand.title}: {get_game(feed_of).name}" if feed_of else brand.title
        calendar.add("name", name)
        calendar.add("x-wr-calname", icalendar.vText(name))
        calendar.add("refresh-interval", icalendar.vDuration(_REFRESH), {"VALUE": "DURATION"})
    for event in events:
        calendar.add_component(
            _entry(event, hall_key, origin + event.get_absolute_url(), brand.name)
        )
    return bytes(calendar.to_ical())


def _entry(event: Event, hall_key: str, url: str, place: str) -> icalendar.Event:
    entry = icalendar.Event()
    # Not the hall's address, which a shop's laptop changes from day to day.
    entry.add("uid", f"event-{event.pk}@{hall_key}.mythhall")
    entry.add("dtstamp", timezone.now())
    # In UTC a moment is right in every app, whatever it knows of the hall's zone.
    entry.add("dtstart", event.starts_at.astimezone(UTC))
    entry.add("duration", likely_length(event))
    entry.add("summary", _CONTROL.sub("", event.name))
    about = "\n\n".join(filter(None, [describe_event(event), event.about, url]))
    entry.add("description", _CONTROL.sub("", about))
    entry.add("categories", [event.definition.name])
    entry.add("url", url)
    if place and not event.online:
        entry.add("location", place)
    return entry


def likely_length(event: Event) -> timedelta:
    """Guess from the rounds and their clock, since an event states no end."""
    field = vars(event)["size"] if event.started_at else event.cap or _USUAL_FIELD
    rounds = field - 1 + field % 2 if event.is_round_robin else default_rounds(field)
    rounds = (event.planned_rounds or rounds) + (event.cut_size and default_rounds(event.cut_size))
    minutes = (event.round_minutes or _USUAL_MINUTES) + _BREAK_MINUTES
    return min(timedelta(minutes=max(rounds, 1) * minutes), _LONGEST)
