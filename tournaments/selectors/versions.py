"""Reads the versions that an event's pages poll."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Case, F, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Greatest

from hall import steady
from hall.pairs import read_pairs
from hall.polling import PageIds
from hall.prepared import prepared
from tournaments.models import EntryVersion, EventVersion


def event_version(event_id: int, **_: object) -> int:
    """Return a number that rises with every change to the event, or 0 if there is no event."""
    return _number.first(event_id) or 0


def entry_version(event_id: int, entry_id: int) -> int:
    """Return a number that rises with every change that this entry's seat page shows."""
    return _number_for_entry.first(event_id, entry_id) or 0


def entry_versions(seats: Sequence[PageIds]) -> list[int | None]:
    """Return the `entry_version` of many seats, or None for those of no event."""
    events = EventVersion.objects.filter(event__in={seat["event_id"] for seat in seats})
    for_everyone = dict(events.values_list("event", "for_everyone"))
    since = Subquery(EventVersion.objects.filter(event=OuterRef("event")).values("for_everyone"))
    later = EntryVersion.objects.filter(event__in=for_everyone, number__gt=since)
    own = read_pairs(later, "entry_id", "number")
    return [own.get(seat["entry_id"], for_everyone.get(seat["event_id"])) for seat in seats]


def lists_version(event_id: int, **_: object) -> int:
    return list_versions(event_id)[0]


def list_versions(event_id: int) -> range:
    """Return the versions that a long list may show to a poll. The last is the event's own."""
    oldest, latest = _numbers_for_lists.first(event_id, steady.now()) or (0, 0)
    return range(oldest, latest + 1)


def version_beyond_results(event_id: int) -> int:
    """Return the number of the last change that was more than a table's result."""
    return _number_beyond_results.first(event_id) or 0


def only_results_since(event_id: int, version: int) -> bool:
    return version_beyond_results(event_id) <= version <= event_version(event_id)


def _of(event_id: int) -> QuerySet[EventVersion]:
    return EventVersion.objects.filter(event=event_id)


@prepared
def _number(event_id: int) -> QuerySet[EventVersion, int]:
    return _of(event_id).values_list("number", flat=True)


@prepared
def _number_for_entry(event_id: int, entry_id: int) -> QuerySet[EventVersion, int]:
    own = Subquery(EntryVersion.objects.filter(pk=entry_id).values("number"))
    latest = Greatest("for_everyone", Coalesce(own, "for_everyone"))
    return _of(event_id).values_list(latest, flat=True)


@prepared
def _numbers_for_lists(event_id: int, now: datetime) -> QuerySet[EventVersion, tuple[int, int]]:
    oldest = Case(When(lists_due_at__gt=now, then=F("for_lists")), default=F("number"))
    return _of(event_id).values_list(oldest, "number")


@prepared
def _number_beyond_results(event_id: int) -> QuerySet[EventVersion, int]:
    return _of(event_id).values_list("beyond_results", flat=True)
