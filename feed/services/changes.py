"""Adds to the feed, in the transaction that makes each change.

A reader that has seen an id never asks for a lower one, so ids must commit in their order. They are
given out under the feed's lock, which is held until the commit. Every event needs that lock, so it
is the last that a transaction takes.
"""

import sys
from collections.abc import Callable, Collection
from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.db.models import Exists, QuerySet

from feed.models import Change, Feed, Webhook
from feed.selectors import latest_id
from feed.tasks import deliver
from hall import steady
from hall.background import enqueue
from hall.bulk import insert_rows
from hall.last_steps import do_last
from hall.prepared import prepared
from hall.prepared_writes import insert
from matches.models import Match
from tournaments.hooks import SeatedTable
from tournaments.models import Entry, Event, Round

Kind = Change.Kind
#: The feed keeps this many changes. An event of 200 players and 12 rounds makes about 1,500.
KEPT_CHANGES = 50_000

_KIND_OF_STATUS: dict[str, Change.Kind] = {
    Entry.Status.ACTIVE: Kind.ENTRY_ADMITTED,
    Entry.Status.WAITING: Kind.ENTRY_WAITING,
    Entry.Status.DROPPED: Kind.ENTRY_DROPPED,
    Entry.Status.DISQUALIFIED: Kind.ENTRY_DISQUALIFIED,
}


def record_event(kind: Change.Kind, event: Event) -> None:
    _record(Change(kind=kind, event_id=event.pk))


def record_round(kind: Change.Kind, round: Round, entry_ids: Collection[int] = ()) -> None:
    entries = sorted(set(entry_ids))
    _record(Change(kind=kind, event_id=round.event_id, round=round.number, entries=entries))


def record_result(table: SeatedTable, match: Match) -> None:
    change = Change(
        kind=Kind(f"result.{match.score_change}"),
        event_id=table.event_id,
        round=table.round,
        table=table.number,
        match_id=match.pk,
        entries=table.entries,
        score=asdict(match.score) if match.score else None,
    )
    _record(change)


def record_entries(kind: Change.Kind, event_id: int, entry_ids: Collection[int]) -> None:
    """Record a change for each entry."""
    rows = [([pk],) for pk in entry_ids]
    shared = {"kind": kind.value, "event_id": event_id, "at": steady.now()}
    _write_last(partial(insert_rows, Change, ["entries"], rows, **shared))


def record_status(event_id: int, entry_ids: Collection[int], status: str) -> None:
    record_entries(_KIND_OF_STATUS[status], event_id, entry_ids)


def _record(change: Change) -> None:
    _write_last(partial(insert, change))


def _write_last(write: Callable[[], object]) -> None:
    def step() -> None:
        has_webhooks = _lock_feed()
        write()
        if has_webhooks:
            enqueue(deliver)

    # It is kept twice, to come after the steps that other last steps keep, such as storing places.
    do_last(partial(do_last, step, order=sys.maxsize), order=sys.maxsize)


def _lock_feed() -> bool:
    """Lock the feed, and return whether any webhook follows it."""
    if not (found := _locked_feed()):
        Feed.objects.get_or_create(pk=1)
        found = _locked_feed()
    return found[0][1]


@prepared
def _locked_feed() -> QuerySet[Feed, tuple[int, bool]]:
    followed = Exists(Webhook.objects.filter(paused=False))
    return Feed.objects.select_for_update().values_list("pk", followed)


def forget_old_changes() -> None:
    last = latest_id() - KEPT_CHANGES
    # Looking first avoids taking SQLite's write lock when there is nothing to do.
    if (old := Change.objects.filter(pk__lte=last)).exists():
        with transaction.atomic():
            old.delete()
            Feed.objects.filter(forgotten__lt=last).update(forgotten=last)
