"""Events by their dates, in the hall's time zone."""

from calendar import Calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from tournaments.models import Event
from tournaments.selectors.events import events_with_size

#: The most events on a month's page, and the most of each kind in a feed.
MAX_IN_MONTH = 500
MAX_COMING, MAX_PAST = 400, 100
FEED_REACHES_BACK = timedelta(days=90)


@dataclass(frozen=True)
class CalendarDay:
    date: date
    in_month: bool
    events: list[Event]


@dataclass(frozen=True)
class Month:
    first: date

    @property
    def previous(self) -> date:
        return (self.first - timedelta(days=1)).replace(day=1)

    @property
    def next(self) -> date:
        return (self.first + timedelta(days=31)).replace(day=1)

    def events(self, game: str = "") -> QuerySet[Event]:
        since, until = (
            timezone.make_aware(datetime.combine(day, time.min)) for day in (self.first, self.next)
        )
        return _in_order(game).filter(starts_at__gte=since, starts_at__lt=until)

    def days(self, events: list[Event]) -> list[CalendarDay]:
        """Return whole weeks, from Monday. The days of other months hold no events."""
        by_day = defaultdict(list)
        for event in events:
            by_day[timezone.localdate(event.starts_at)].append(event)
        return [
            CalendarDay(day, day.month == self.first.month, by_day[day])
            for day in Calendar().itermonthdates(self.first.year, self.first.month)
        ]


def month_of(day: date | None = None) -> Month:
    return Month((day or timezone.localdate()).replace(day=1))


def feed_events(game: str = "") -> list[Event]:
    """Return the latest events and the next ones, so that a feed never grows with the history."""
    now, events = timezone.now(), _in_order(game)
    past = events.filter(starts_at__gte=now - FEED_REACHES_BACK, starts_at__lt=now)
    return [*list(past.reverse()[:MAX_PAST])[::-1], *events.filter(starts_at__gte=now)[:MAX_COMING]]


def _in_order(game: str) -> QuerySet[Event]:
    events = events_with_size().order_by("starts_at", "id")
    return events.filter(game=game) if game else events
