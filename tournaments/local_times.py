"""Moves an event's times by the hall's wall clock, so that 19:00 stays 19:00 in summer time."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.utils import timezone

from tournaments.models import Event


def by_the_clock(moment: datetime, change: timedelta) -> datetime:
    """Add to the local date and time. A time that the clocks skip becomes an hour later."""
    if not change:
        return moment  # It may be the second of two moments that the clocks show alike.
    return timezone.make_aware(timezone.make_naive(moment) + change).astimezone(UTC)


def times_from(event: Event, starts_at: datetime) -> dict[str, Any]:
    """Return the event's settings that are times, as they would be with this start."""
    change = timezone.make_naive(starts_at) - timezone.make_naive(event.starts_at)
    deadline = event.deck_deadline
    return {"starts_at": starts_at, "deck_deadline": deadline and by_the_clock(deadline, change)}
