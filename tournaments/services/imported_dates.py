"""Gives an imported event, and its matches, the day on which they were played."""

from datetime import date, datetime, time

from django.utils import timezone

from accounts.actors import Actor
from matches.models import Match
from tournaments.local_times import times_from
from tournaments.models import Event
from tournaments.services.events import ensure_usable_time, update_event

#: Midday is on the same date in the most time zones.
_MIDDAY = time(12)


def move_to_day(event: Event, day: date, *, by: Actor) -> Event:
    ensure_usable_time("date", day)
    starts_at = timezone.make_aware(datetime.combine(day, _MIDDAY))
    return update_event(event.pk, by=by, **times_from(event, starts_at))


def date_matches(event: Event) -> None:
    """Have this transaction's results count from the event's start, so that they are rated there.

    Matches that finish at one moment are rated in the order of their ids, which is by round.
    """
    if event.starts_at < timezone.now():
        matches = Match.objects.filter(pairing__round__event=event).exclude(finished_at=None)
        matches.update(created_at=event.starts_at, finished_at=event.starts_at)
