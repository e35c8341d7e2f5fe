"""The first and last steps of every event service: locking the event, and logging the change."""

from collections.abc import Collection, Mapping, Sequence

from django.db.models import QuerySet, prefetch_related_objects

from accounts import audit
from accounts.actors import Actor
from accounts.models import Player
from accounts.sentences import Sentence
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from hall.prepared import prepared
from hall.prepared_writes import upsert
from matches.models import Match
from tournaments.hooks import SeatedTable, table_score_changed
from tournaments.models import (
    Entry,
    Event,
    EventVersion,
    LogSubject,
    Member,
    Pairing,
    PairingSide,
    Round,
)
from tournaments.services.versions import EVERYONE, NOBODY, raise_version, refresh_pages


def lock_event(event_id: int) -> Event:
    """Lock and return the event. It comes before any match or player in the order of locks."""
    if (event := _locked_event.first(event_id)) is None:
        raise Conflict("This event has been deleted.")
    return event


@prepared
def _locked_event(event_id: int) -> QuerySet[Event]:
    # Without `no_key`, PostgreSQL would make every new row that points at the event wait too.
    return Event.objects.select_for_update(no_key=True).filter(pk=event_id)


def lock_events_of(player_ids: Collection[int]) -> None:
    entered = Member.objects.filter(player__in=player_ids).values("event")
    events = Event.objects.select_for_update(no_key=True).filter(pk__in=entered)
    list(events.order_by("pk").values_list("pk"))


def lock_entry(entry_id: int) -> Entry:
    """Lock the entry's event, and then read the entry."""
    found = Entry.objects.filter(pk=entry_id).values_list("event", flat=True).first()
    entry = lock_event(found).entries.filter(pk=entry_id).first() if found else None
    if entry is None:
        raise Conflict("This entry has been removed.")
    prefetch_related_objects([entry], "members")
    return entry


def lock_round(round_id: int) -> Round:
    found = _round.first(round_id)
    event = lock_event(found.event_id) if found else None
    if event is None or (round := _round.first(round_id)) is None:
        raise Conflict("This round has been discarded.")
    round.event = event
    return round


@prepared
def _round(round_id: int) -> QuerySet[Round]:
    return Round.objects.filter(pk=round_id)


def lock_pairing(pairing_id: int) -> Pairing:
    found = Pairing.objects.filter(pk=pairing_id).values_list("round", flat=True).first()
    pairing = lock_round(found).pairings.filter(pk=pairing_id).first() if found else None
    if pairing is None:
        raise Conflict("This table has been paired again.")
    return pairing


def log_change(
    event: Event,
    action: str,
    text: Sentence | str,
    *,
    by: Actor,
    to: Collection[int] | None = EVERYONE,
) -> None:
    """Log a change, and refresh the shared pages and the seat pages of the entries in `to`."""
    audit.record(event, action, text, by=by)
    raise_version(event.pk, to, finished=event.finished)


def log_entry_changes(
    event: Event, action: str, texts: Mapping[int, Sentence], *, by: Actor
) -> None:
    """Log a change to each of these entries, by id, and refresh their seat pages."""
    subject = audit.subject_key(event, event.pk)
    audit.record_all(action, [(subject, text) for text in texts.values()], by=by)
    raise_version(event.pk, texts)


def record_result_changes(matches: Sequence[Match]) -> None:
    """Add the matches to their events' logs, and refresh the pages that show them."""
    if len(matches) == 1:
        _record_result_change(*matches)
        return
    tables = Pairing.objects.filter(match__in=[match.pk for match in matches])
    found = list(tables.values_list("round__event", "match"))
    subjects = [LogSubject(event_id=e, subject=audit.subject_key(Match, pk)) for e, pk in found]
    LogSubject.objects.bulk_create(subjects, ignore_conflicts=True)
    for event_id in sorted({event_id for event_id, _ in found}):
        raise_version(event_id, EVERYONE)


def _record_result_change(match: Match) -> None:
    if rows := _seated_at(match.pk):
        (event_id, round, table, _), subject = rows[0], audit.subject_key(match, match.pk)
        upsert(LogSubject(event_id=event_id, subject=subject), "subject", "event")
        entries = [entry for *_, entry in rows]
        raise_version(event_id, entries, result=True, correction=match.was_corrected)
        if match.score_change:
            table_score_changed(SeatedTable(event_id, round, table or 0, entries), match)


@prepared
def _seated_at(match_id: int) -> QuerySet[PairingSide, tuple[int, int, int | None, int]]:
    places = PairingSide.objects.filter(pairing__match=match_id)
    return places.values_list("round__event", "round__number", "pairing__table", "entry")


def refresh_events_of(player: Player) -> None:
    """Refresh every open page of the player's events."""
    for event_id in player.memberships.order_by("event_id").values_list("event", flat=True):
        refresh_pages(event_id)


def store_missing_places() -> None:
    """Store the places of the events that finished under a release that kept none."""
    stored = EventVersion.objects.filter(has_places=True).values("event")
    missing = Event.objects.filter(status=Event.Status.FINISHED).exclude(pk__in=stored)
    for event_id in missing.order_by("starts_at", "pk").values_list("pk", flat=True):
        with atomic_with_last_steps():
            raise_version(event_id, NOBODY, finished=True)


def entry_ids_at(pairing: Pairing) -> list[int]:
    return list(pairing.places.values_list("entry", flat=True))
