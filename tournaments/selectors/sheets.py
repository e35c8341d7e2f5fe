"""What the room reads: standings, pairings by name, and the bracket, each with its names."""

from dataclasses import dataclass
from typing import NamedTuple

from files.names import normalize_name
from tournaments.brackets import Bout
from tournaments.models import Entry, Event, Pairing, PairingSide, Round
from tournaments.selectors.bracket import bracket_of, drawn, placings, qualifiers
from tournaments.selectors.events import entries_of
from tournaments.selectors.rounds import in_full, tables_of
from tournaments.selectors.standings import standings_of
from tournaments.standings import Standing

_PARTS = {"winners": "Winners' side", "losers": "Losers' side", "final": "Grand final"}


class Ranked(NamedTuple):
    place: int
    entry: Entry
    standing: Standing
    #: It is the last that would make the cut.
    last_in: bool = False


class Sitter(NamedTuple):
    name: str
    side: str
    place: PairingSide
    opponents: list[Entry]


class Contender(NamedTuple):
    entry: Entry | None
    seed: int | None
    games: int | None
    won: bool
    #: What to say while it has no entry.
    blank: str


@dataclass(frozen=True)
class DrawnBout:
    bout: Bout
    table: int | None
    contenders: list[Contender]


def swiss_sheet(event: Event, through: int | None = None) -> list[Ranked]:
    table, entries = standings_of(event, through), entries_of(event).in_bulk()
    rows = [(entries[standing.entry], standing) for standing in table if standing.entry in entries]
    cut = [e for e, _ in rows if e.seed] or [e for e, _ in rows if e.active][: event.cut_size]
    last_in = cut[-1] if cut and cut[-1] is not rows[-1][0] else None
    return [Ranked(s.rank, entry, s, entry is last_in) for entry, s in rows]


def final_sheet(event: Event) -> list[Ranked]:
    table = placings(event)
    entries = entries_of(event).in_bulk()
    return [Ranked(place, entries[s.entry], s) for place, s in enumerate(table, 1)]


def by_name(round: Round) -> list[Sitter]:
    """A line for each player, so that partners too find themselves under their own letter."""
    sitters = [
        Sitter(member.player.name, side, place, [e for e in pairing.entries if e != place.entry])
        for pairing in tables_of(round)
        for place in pairing.places.all()
        for member, side in place.seats
    ]
    return sorted(sitters, key=lambda sitter: normalize_name(sitter.name))


def bracket_sheet(event: Event) -> dict[str, list[list[DrawnBout]]]:
    """Each part's columns. Before a cut, it is the bracket that today's standings would give."""
    bracket = bracket_of(event)
    if bracket is None and (event.is_knockout or event.started_at is None):
        return {}
    bracket = bracket or drawn(event, qualifiers(event))
    entries = entries_of(event).in_bulk(bracket.seeds)
    played = Pairing.objects.filter(round__event=event).exclude(slot="").exclude(match=None)
    tables = {
        (pairing.slot, frozenset(entry.pk for entry in pairing.entries)): pairing
        for pairing in in_full(played).order_by("round__number")
    }
    parts = bracket.parts
    return {
        _PARTS[part] if len(parts) > 1 else "Bracket": [
            [
                _draw(bout, tables.get((bout.key, frozenset(bout.entries))), entries)
                for bout in column
            ]
            for column in columns
        ]
        for part, columns in parts.items()
    }


def _draw(bout: Bout, pairing: Pairing | None, entries: dict[int, Entry]) -> DrawnBout:
    games: dict[int | None, int] = {}
    if pairing and pairing.score:
        games = {e.pk: wins for e, wins in zip(pairing.entries, pairing.score.wins, strict=True)}
    contenders = [
        Contender(
            entries[slot.entry] if slot.entry else None,
            slot.seed,
            games.get(slot.entry),
            won=slot.entry is not None and slot.entry == bout.winner,
            blank="To come" if slot.pending else "Bye",
        )
        for slot in bout.slots
    ]
    return DrawnBout(bout, pairing.table if pairing and pairing.out else None, contenders)
