"""Adds up matches by what each side played: archetypes, cards, or anything else."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple, TypeVar

from lab.experiments.intervals import Estimate, proportion

K = TypeVar("K", bound=Hashable)


class Table(NamedTuple):
    """A match that was played."""

    #: The known decks of each side, as numbers. A side may have none.
    sides: Sequence[Sequence[int]]
    #: The side that won, or the sides that drew.
    leaders: Sequence[int]


@dataclass
class Record:
    wins: int = 0
    losses: int = 0
    draws: int = 0

    def __str__(self) -> str:
        return f"{self.wins:,}–{self.losses:,}–{self.draws:,}"

    @property
    def counts(self) -> tuple[int, int, int]:
        return self.wins, self.losses, self.draws

    @property
    def matches(self) -> int:
        return sum(self.counts)

    @property
    def win_rate(self) -> Estimate | None:
        return proportion(self.wins, self.matches) if self.matches else None

    @property
    def reversed(self) -> "Record":
        return Record(self.losses, self.wins, self.draws)

    def add(self, side: int, leaders: Sequence[int]) -> None:
        if side not in leaders:
            self.losses += 1
        elif len(leaders) == 1:
            self.wins += 1
        else:
            self.draws += 1


def records(tables: Iterable[Table], holds: Mapping[int, Set[K]]) -> defaultdict[K, Record]:
    """Return the record of each thing that a deck holds. It counts once for a side."""
    found = defaultdict[K, Record](Record)
    for table in tables:
        for side, held in enumerate(_without_mirrors(table, holds)):
            for key in held:
                found[key].add(side, table.leaders)
    return found


def deck_records(
    tables: Iterable[Table], archetypes: Mapping[int, Set[int]]
) -> defaultdict[int, Record]:
    """Return each deck's record, without the matches that are mirrors for its archetype."""
    found = defaultdict[int, Record](Record)
    for table in tables:
        for side, held in enumerate(_without_mirrors(table, archetypes)):
            for deck in table.sides[side]:
                if not held.isdisjoint(archetypes.get(deck, ())):
                    found[deck].add(side, table.leaders)
    return found


def matchups(
    tables: Iterable[Table], archetypes: Mapping[int, Set[int]]
) -> dict[tuple[int, int], Record]:
    """Return the record of each archetype against each that has a higher number.

    Two sides that both lost, as in a pod, have no result against each other.
    """
    found = defaultdict[tuple[int, int], Record](Record)
    for table in tables:
        sides = list(enumerate(_without_mirrors(table, archetypes)))
        for (first, ours), (second, theirs) in combinations(sides, 2):
            leaders = [side for side in (first, second) if side in table.leaders]
            for one, other in product(ours - theirs, theirs - ours) if leaders else ():
                side = first if one < other else second
                found[min(one, other), max(one, other)].add(side, leaders)
    return found


def _without_mirrors(table: Table, holds: Mapping[int, Set[K]]) -> list[set[K]]:
    """Return what each side holds, but for what every side holds, which wins and loses alike."""
    sides = [{key for deck in decks for key in holds.get(deck, ())} for decks in table.sides]
    mirrored = set.intersection(*sides)
    return [held - mirrored for held in sides]
