"""Suggests when an event runs again, and under what name."""

from datetime import datetime, timedelta

from django.utils import timezone

from series.names import name_after
from series.selectors.series import part_of
from tournaments.local_times import by_the_clock
from tournaments.models import Event

WEEK = timedelta(weeks=1)


def next_time(event: Event) -> tuple[str, datetime]:
    """Return a name, and the same time in the first coming week that the series has free."""
    start, now = event.starts_at.replace(second=0, microsecond=0), timezone.now()
    later = Event.objects.none()
    if part := part_of(event):
        alike = Event.objects.filter(in_series__series=part.series_id, game=event.game)
        later = alike.filter(starts_at__gt=event.starts_at)
    taken = [timezone.localdate(each) for each in later.values_list("starts_at", flat=True)]
    weeks = max((now - start) // WEEK, 1)
    while (at := by_the_clock(start, weeks * WEEK)) <= now or timezone.localdate(at) in taken:
        weeks += 1
    between = sum(day < timezone.localdate(at) for day in taken)
    return name_after(event.name, between + 1), at
