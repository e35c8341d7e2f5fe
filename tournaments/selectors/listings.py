"""Standings, pairings and the bracket as rows for display, with their entries loaded."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from files.names import join_names, normalize_name
from hall.sharing import shared
from tournaments.brackets import BracketMatch
from tournaments.models import Entry, Event, Pairing, Round
from tournaments.selectors.bracket import bracket_of, event_bracket, qualifiers
from tournaments.selectors.events import entries_of
from tournaments.selectors.placings import placings_of
from tournaments.selectors.rounds import with_details
from tournaments.selectors.rows import EntryRow, TableRow, entry_rows, table_rows
from tournaments.selectors.standings import standings_of
from tournaments.selectors.versions import list_versions
from tournaments.standings import Standing

_PARTS = {"winners": "Winners' side", "losers": "Losers' side", "final": "Grand final"}


class StandingsRow(Struct):
    place: int
    entry: EntryRow
    standing: Standing
    #: This is the last entry that would make the cut.
    last_in: bool = False
    champion: bool = False


class FinalPlace(NamedTuple):
    place: int
    champion: bool


class PlayerPairingRow(Struct):
    name: str
    side: str
    entry: EntryRow
    table: TableRow
    opponents: str


class BracketContender(NamedTuple):
    entry: Entry | None
    seed: int | None
    games: int | None
    won: bool
    #: The text to show while the slot has no entry.
    blank: str


@dataclass(frozen=True)
class BracketCell:
    match: BracketMatch
    table: int | None
    contenders: list[BracketContender]


def standings_rows(event: Event, through: int | None = None) -> list[StandingsRow]:
    table, entries = standings_of(event, through), entry_rows(event)
    rows = [(entries[standing.entry], standing) for standing in table if standing.entry in entries]
    size = sum(entry.seed is not None for entry, _ in rows) or event.cut_size
    cut = [entry for entry, _ in rows if entry.seed or entry.active][:size]
    last_in = cut[-1] if cut and cut[-1] is not rows[-1][0] else None
    return [StandingsRow(s.rank, entry, s, entry is last_in) for entry, s in rows]


def final_rows(event: Event) -> list[StandingsRow]:
    placings, entries = placings_of(event), entry_rows(event)
    return [
        StandingsRow(place, entries[standing.entry], standing, champion=champion)
        for place, standing, champion in placings
    ]


def final_places(event: Event) -> dict[int, FinalPlace]:
    """Return each entry's place. Every phone asks when the event ends, so they share the answer."""

    def work_out() -> dict[int, FinalPlace]:
        return {p.standing.entry: FinalPlace(p.place, p.champion) for p in placings_of(event)}

    return shared(("final places", event.pk), list_versions(event.pk)[-1:], work_out)


def pairings_by_name(round: Round) -> list[PlayerPairingRow]:
    """Return a row for each player, including each member of a team, sorted by name."""
    rows = [
        PlayerPairingRow(
            name, side, place.entry, table, join_names(p for p in table.places if p is not place)
        )
        for table in table_rows(round)
        for place in table.places
        for _, name, side in place.seats
    ]
    return sorted(rows, key=lambda row: normalize_name(row.name))


def bracket_columns(event: Event) -> dict[str, list[list[BracketCell]]]:
    """Return each part's columns. Before the cut, use the current standings as the seeds."""
    bracket = bracket_of(event)
    if bracket is None and (event.is_knockout or event.started_at is None):
        return {}
    bracket = bracket or event_bracket(event, qualifiers(event))
    entries = entries_of(event).in_bulk(bracket.seeds)
    played = Pairing.objects.filter(round__event=event).exclude(slot="").exclude(match=None)
    tables = {
        (pairing.slot, frozenset(entry.pk for entry in pairing.entries)): pairing
        for pairing in with_details(played).order_by("round__number")
    }
    parts = bracket.parts
    return {
        _PARTS[part] if len(parts) > 1 else "Bracket": [
            [
                _bracket_cell(match, tables.get((match.key, frozenset(match.entries))), entries)
                for match in column
            ]
            for column in columns
        ]
        for part, columns in parts.items()
    }


def _bracket_cell(
    match: BracketMatch, pairing: Pairing | None, entries: dict[int, Entry]
) -> BracketCell:
    games: dict[int | None, int] = {}
    if pairing and pairing.score:
        games = {e.pk: wins for e, wins in zip(pairing.entries, pairing.score.wins, strict=True)}
    contenders = [
        BracketContender(
            entries[slot.entry] if slot.entry else None,
            slot.seed,
            games.get(slot.entry),
            won=slot.entry is not None and slot.entry == match.winner,
            blank="To come" if slot.pending else "Bye",
        )
        for slot in match.slots
    ]
    return BracketCell(match, pairing.table if pairing and pairing.in_play else None, contenders)
