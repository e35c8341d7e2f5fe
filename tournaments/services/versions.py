"""Raises the versions that an event's pages poll.

The version's lock is held until the commit, so the numbers become visible in their order. Every
result needs it, so it is taken last.
"""

from collections.abc import Collection
from datetime import timedelta
from functools import partial

from django.db.models import Count, QuerySet

from accounts.audit import subject_key
from hall import steady
from hall.last_steps import do_last
from hall.prepared import prepared
from hall.prepared_writes import update, upsert
from tournaments.models import Entry, EntryVersion, Event, EventVersion, LogSubject
from tournaments.services.places import store_places

#: Whose seat pages a change refreshes, if it does not name some entries.
EVERYONE, NOBODY = None, ()

#: While results come in, a list is drawn once a second for every so many entries.
ENTRIES_PER_SECOND = 100
#: A change to more entries than this simply refreshes everyone.
_MOST_ENTRIES = 8


def raise_version(
    event_id: int,
    to: Collection[int] | None,
    *,
    result: bool = False,
    correction: bool = False,
    finished: bool = False,
) -> None:
    """Refresh the shared pages, and the seat pages of the entries in `to`.

    With `result`, only the tables of those entries have changed. Long lists may take a few
    seconds to follow a change to some entries, unless it is a `correction`.

    If the event has stored places, or the caller knows that it is `finished`, they are rewritten.
    """

    def step() -> None:
        version = _raise(event_id, to, result, correction)
        if version and (finished or version.has_places):
            do_last(partial(store_places, event_id), order=event_id, once=(store_places, event_id))

    do_last(step, order=event_id)


def refresh_pages(event_id: int) -> None:
    """Refresh every page of the event, after a change that can move nobody's place."""

    def step() -> None:
        _raise(event_id, EVERYONE, result=False, correction=False)

    do_last(step, order=event_id)


def _raise(
    event_id: int, to: Collection[int] | None, result: bool, correction: bool
) -> EventVersion | None:
    if (version := _locked_version.first(event_id) or _first_version(event_id)) is None:
        return None
    number = version.number = version.number + 1
    if to is None or len(to) > _MOST_ENTRIES:
        version.for_everyone, to, result = number, NOBODY, False
    if not result:
        version.beyond_results = number
    may_wait = bool(to) and not correction
    if (now := steady.now()) >= version.lists_due_at or not may_wait:
        pause = (_size.first(event_id) or 0) // ENTRIES_PER_SECOND if may_wait else 0
        version.for_lists, version.lists_due_at = number, now + timedelta(seconds=pause)
    update(version)
    for entry_id in to:
        upsert(EntryVersion(entry_id=entry_id, event_id=event_id, number=number), "entry_id")
    return version


def _first_version(event_id: int) -> EventVersion | None:
    """Return None if the event has been deleted."""
    if not Event.objects.filter(pk=event_id).exists():
        return None
    LogSubject.objects.get_or_create(event_id=event_id, subject=subject_key(Event, event_id))
    EventVersion.objects.get_or_create(event_id=event_id)
    return _locked_version(event_id)[0]


@prepared
def _locked_version(event_id: int) -> QuerySet[EventVersion]:
    return EventVersion.objects.select_for_update().filter(event=event_id)


@prepared
def _size(event_id: int) -> QuerySet[Entry, int]:
    entries = Entry.objects.filter(event=event_id).order_by().values("event")
    return entries.annotate(size=Count("pk")).values_list("size", flat=True)
