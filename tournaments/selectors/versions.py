"""Reads the versions that an event's pages poll."""

from datetime import datetime
from functools import lru_cache
from time import monotonic

from django.db.models import Case, F, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Greatest

from hall import steady
from hall.prepared import prepared
from tournaments.models import EntryVersion, EventVersion

RECENT_SECONDS = 0.1


def event_version(event_id: int, **_: object) -> int:
    """Return a number that rises with every change to the event, or 0 if there is no event."""
    return _number.first(event_id) or 0


def entry_version(event_id: int, entry_id: int) -> int:
    """Return a number that rises with every change that this entry's seat page shows."""
    return _number_for_entry.first(event_id, entry_id) or 0


def recent_entry_version(event_id: int, entry_id: int) -> int:
    """Return `entry_version` as it was within `RECENT_SECONDS`. The whole room shares a reading."""
    for_everyone, own = _room(event_id, monotonic() // RECENT_SECONDS)
    return own.get(entry_id, for_everyone)


@lru_cache(maxsize=16)
def _room(event_id: int, moment: float) -> tuple[int, dict[int, int]]:
    for_everyone = _number_for_everyone.first(event_id) or 0
    return for_everyone, dict(_entries_since(event_id, for_everyone))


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
def _number_for_everyone(event_id: int) -> QuerySet[EventVersion, int]:
    return _of(event_id).values_list("for_everyone", flat=True)


@prepared
def _entries_since(event_id: int, number: int) -> QuerySet[EntryVersion, tuple[int, int]]:
    later = EntryVersion.objects.filter(event=event_id, number__gt=number)
    return later.values_list("entry_id", "number")


@prepared
def _numbers_for_lists(event_id: int, now: datetime) -> QuerySet[EventVersion, tuple[int, int]]:
    oldest = Case(When(lists_due_at__gt=now, then=F("for_lists")), default=F("number"))
    return _of(event_id).values_list(oldest, "number")


@prepared
def _number_beyond_results(event_id: int) -> QuerySet[EventVersion, int]:
    return _of(event_id).values_list("beyond_results", flat=True)
