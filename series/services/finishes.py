"""Keeps each event's places in one row of its series, so that a table reads a row an event."""

from functools import partial

from accounts.models import Player
from hall.last_steps import do_last
from series.models import SeriesEvent
from tournaments.models import Event, Member

_COLUMNS = ("place", "points", "wins", "champion", "disqualified")


def store_finishes(event: Event) -> None:
    """Listen to `finished_event_changed`. A reopened event has no places, and so no finishes."""
    if (part := SeriesEvent.objects.filter(event=event)).exists():
        members = Member.objects.filter(event=event, entry__place__played=True)
        rows = members.values_list("player", "event", *(f"entry__place__{c}" for c in _COLUMNS))
        part.update(finishes=list(rows))


def follow_merge(kept: Player, duplicate: Player) -> None:
    """The duplicate's entries are the kept player's by now, and their events' versions are raised.

    Each step follows its event's, and so has the lock of that version.
    """
    parts = SeriesEvent.objects.filter(event__members__player=kept).select_related("event")
    for part in parts:
        if any(player == duplicate.pk for player, *_ in part.finishes):
            do_last(partial(store_finishes, part.event), order=part.event_id)
