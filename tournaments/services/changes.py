"""What every service here begins and ends with: the event's lock, and a note of the change."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db.models import prefetch_related_objects

from accounts import audit
from accounts.actors import Actor
from hall.errors import Conflict
from matches.models import Match
from tournaments.models import Entry, Event, EventChange, Pairing, PairingSide, Round

EVERYONE = (EventChange.EVERYONE,)
ROOM = (EventChange.ROOM,)


def locked(event_id: int) -> Event:
    """The event, locked until the transaction ends. Take it before any match's lock."""
    # Without `no_key`, PostgreSQL would make every new row that points at the event wait too.
    event = Event.objects.select_for_update(no_key=True).filter(pk=event_id).first()
    if event is None:
        raise Conflict("This event has been deleted.")
    return event


def locked_entry(entry_id: int) -> Entry:
    """The entry, as it is once its event is locked."""
    found = Entry.objects.filter(pk=entry_id).values_list("event", flat=True).first()
    entry = locked(found).entries.filter(pk=entry_id).first() if found else None
    if entry is None:
        raise Conflict("This entry has been removed.")
    prefetch_related_objects([entry], "members")
    return entry


def locked_round(round_id: int) -> Round:
    found = Round.objects.filter(pk=round_id).values_list("event", flat=True).first()
    round = locked(found).rounds.filter(pk=round_id).first() if found else None
    if round is None:
        raise Conflict("This round has been discarded.")
    return round


def locked_pairing(pairing_id: int) -> Pairing:
    found = Pairing.objects.filter(pk=pairing_id).values_list("round", flat=True).first()
    pairing = locked_round(found).pairings.filter(pk=pairing_id).first() if found else None
    if pairing is None:
        raise Conflict("This table has been paired anew.")
    return pairing


def ensure_unfinished(event: Event) -> None:
    if event.finished:
        raise ValidationError(f"{event} is finished. An organiser can reopen it.")


def note(event: Event, action: str, text: str, *, by: Actor, to: Iterable[int] = EVERYONE) -> None:
    """Writes the log, and has the room's pages and those of the entries in `to` drawn again."""
    _mark(event.pk, audit.record(event, action, text, by=by).subject, to)


def note_result(match: Match) -> None:
    places = PairingSide.objects.filter(pairing__match=match).values_list("round__event", "entry")
    if rows := list(places):
        _mark(rows[0][0], audit.subject_key(match, match.pk), (entry for _, entry in rows))


def at_table(pairing: Pairing) -> list[int]:
    return list(pairing.places.values_list("entry", flat=True))


def _mark(event_id: int, subject: str, to: Iterable[int]) -> None:
    EventChange.objects.bulk_create(
        EventChange(event_id=event_id, audience=a, subject=subject) for a in to
    )
