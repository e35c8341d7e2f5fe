"""Deck lists as a judge reads them beside the cards: in the order of the alphabet, with totals."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied

from accounts.actors import Actor
from decks.lists.lines import DeckLine
from files.names import normalize_name
from tournaments.access import reads_hidden_lists, require_staff
from tournaments.models import Entry, Event, Pairing, Registration
from tournaments.selectors.bracket import not_knocked_out
from tournaments.selectors.events import entries_with_decks
from tournaments.selectors.lists import read_lists
from tournaments.selectors.rounds import current_round


class ListPart(NamedTuple):
    title: str
    lines: list[DeckLine]

    @property
    def size(self) -> int:
        return sum(line.count for line in self.lines)


class ListSheet(NamedTuple):
    deck: Registration
    #: Where its player sits in the current round.
    table: int | None

    @property
    def parts(self) -> list[ListPart]:
        lines = sorted(self.deck.lines, key=lambda line: line.key)
        parts = [
            ListPart("Deck", [line for line in lines if not line.sideboard]),
            ListPart("Sideboard", [line for line in lines if line.sideboard]),
        ]
        return [part for part in parts if part.lines]


def list_sheets(event: Event, *, by: Actor, by_table: bool = False) -> list[ListSheet]:
    """Return the lists that `by` may read, of the entries that are still in, by player's name."""
    require_staff(by, event, "print its deck lists")
    if not (event.lists_open or reads_hidden_lists(by, event)):
        raise PermissionDenied("The deck lists are hidden from all but judges who do not play.")
    readable, round = set(read_lists(event, by=by)), current_round(event)
    tables = dict(round.places.values_list("entry", "pairing__table")) if round else {}
    still_in = entries_with_decks(event).filter(not_knocked_out(event), status=Entry.Status.ACTIVE)
    sheets = [
        ListSheet(deck, tables.get(entry.pk))
        for entry in still_in
        for member in entry.members.all()
        for deck in member.decks.all()
        if deck in readable
    ]
    for sheet in sheets:
        sheet.deck.member.event = event
    sheets.sort(key=lambda sheet: normalize_name(sheet.deck.member.player.name))
    return sorted(sheets, key=lambda s: (not s.table, s.table or 0)) if by_table else sheets


def sheets_at(pairing: Pairing, entry: Entry, *, by: Actor) -> list[ListSheet]:
    """Return the list that each of the entry's players has at this table, or else all theirs."""
    readable = read_lists(entry.event, entry, by=by)
    seats = {seat.player_id: seat for seat in pairing.match.seats.all()} if pairing.match else {}
    sheets = []
    for member in entry.members.all():
        seat = seats.get(member.player_id)
        played = member.deck_played(seat.deck_id, seat.plays_as) if seat else None
        own = (deck for deck in readable if deck.member_id == member.pk)
        sheets += [ListSheet(deck, pairing.table) for deck in own if played in (None, deck)]
    return sheets
