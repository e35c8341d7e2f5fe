"""Decides who goes first and on which side, once the tables are chosen."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from tournaments.pairing.sides import SideChooser, members_in_turn_order
from tournaments.pairing.values import Entrant, PairedRound, PairedTable, TableRules


def seat_table(
    entrants: Sequence[Entrant], rules: TableRules, seed: int | str, *, keep_order: bool = False
) -> PairedTable:
    """Seat a table with fair sides. Unless `keep_order`, whoever is most due goes first."""
    return _seat(entrants, SideChooser(rules), Random(seed), keep_order)


def seat_round(
    groups: Iterable[Sequence[Entrant]], rules: TableRules, seed: int | str
) -> PairedRound:
    """Seat each group as `seat_table` does, and count the faults. A group of one is a bye."""
    sides, rng = SideChooser(rules), Random(seed)
    tables, byes, rematches, squares = [], [], [], 0
    for group in groups:
        if len(group) == 1:
            byes.append(group[0])
            continue
        tables.append(_seat(group, sides, rng, keep_order=False))
        for one, other in combinations(group, 2):
            squares += (one.points - other.points) ** 2
            if other.id in one.met:
                rematches.append((one.id, other.id))
    return PairedRound(
        tables=tuple(tables),
        byes=tuple(entrant.id for entrant in byes),
        rematches=tuple(rematches),
        second_byes=tuple(entrant.id for entrant in byes if entrant.byes),
        squares=squares,
    )


def _seat(
    entrants: Sequence[Entrant], sides: SideChooser, rng: Random, keep_order: bool
) -> PairedTable:
    if not keep_order:
        entrants = sorted(entrants, key=lambda entrant: entrant.first_balance + rng.random())
    ids = tuple([entrant.id for entrant in entrants])
    teams = tuple([entrant.members for entrant in entrants])
    _, lineups = sides.fairest(teams)
    if lineups:
        return PairedTable(ids, lineups[0] if len(lineups) == 1 else rng.choice(lineups))
    favourites = tuple(sides.open_to(member)[0] for member in members_in_turn_order(teams))
    return PairedTable(ids, favourites, sides.problem(favourites, len(teams)))
