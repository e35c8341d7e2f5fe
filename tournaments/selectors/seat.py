"""What a seat page reads. Every phone asks at once when a round is published."""

from django.db.models import Q, QuerySet

from hall.prepared import attach, prepared
from tournaments.models import Entry, Member, Penalty, Registration


def find_entry(event_id: int, entry_id: int) -> Entry | None:
    """Return the entry, with its event and its members."""
    if entry := _entry.first(event_id, entry_id):
        attach([entry], "members", _members(entry_id))
    return entry


def load_decks(entry: Entry) -> None:
    attach(entry.members.all(), "decks", _decks(entry.pk))


@prepared
def penalties_at_seat(entry_id: int, pairing_id: int) -> QuerySet[Penalty]:
    """The entry's own penalties, and anyone's game losses at this table."""
    at_table = Q(pairing=pairing_id, kind=Penalty.Kind.GAME_LOSS)
    return Penalty.objects.filter(Q(entry=entry_id) | at_table)


@prepared
def _entry(event_id: int, entry_id: int) -> QuerySet[Entry]:
    return Entry.objects.select_related("event").filter(event=event_id, pk=entry_id)


@prepared
def _members(entry_id: int) -> QuerySet[Member]:
    return Member.objects.filter(entry=entry_id)


@prepared
def _decks(entry_id: int) -> QuerySet[Registration]:
    return Registration.objects.filter(member__entry=entry_id)
