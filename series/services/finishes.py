"""Keeps each event's places in one row of its series, so that a table reads a row an event."""

from series.models import SeriesEvent
from tournaments.models import Event, Member

_COLUMNS = ("place", "points", "wins", "champion", "disqualified")


def store_finishes(event: Event) -> None:
    """Listen to `finished_event_changed`. A reopened event has no places, and so no finishes."""
    if (part := SeriesEvent.objects.filter(event=event)).exists():
        members = Member.objects.filter(event=event, entry__place__played=True)
        rows = members.values_list("player", "event", *(f"entry__place__{c}" for c in _COLUMNS))
        part.update(finishes=list(rows))
