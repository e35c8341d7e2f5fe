"""The best tables of two, as a maximum-weight matching."""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

import rustworkx

from tournaments.pairing.field import Field, Group

LOT_BITS = 16


def best_matching(
    field: Field,
    places: Sequence[int],
    chance: Random,
    meetings: Callable[[int, int], int] | None = None,
) -> list[Group]:
    """The tables and byes of least `Cost` for these entrants; then the fairest; then by lot."""
    meetings = meetings or field.meetings
    entrants, points = field.entrants, field.points
    edges = [
        (
            i,
            j,
            meetings(one, other),
            (points[one] - points[other]) ** 2,
            regret + _first_regret(entrants[one].first_balance, entrants[other].first_balance),
        )
        for (i, one), (j, other) in combinations(enumerate(places), 2)
        if (regret := field.regret((one, other))) is not None
    ]

    # One step of each fault outweighs all that the lesser faults can add up to.
    count = len(places)
    per_regret = count << LOT_BITS
    per_square = per_regret * (count * max((edge[4] for edge in edges), default=0) + 1)
    per_height = per_square * (count * max((edge[3] for edge in edges), default=0) + 1)
    per_repeat = per_height * (sum(map(field.bye_height, places)) + 1)
    # A table earns what its entrants' byes would have cost.
    spared = [per_repeat * entrants[p].byes + per_height * field.bye_height(p) for p in places]
    base = per_repeat * (max((edge[2] for edge in edges), default=0) + 1)

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(places)
    for i, j, repeats, square, regret in edges:
        faults = repeats * per_repeat + square * per_square + regret * per_regret
        graph.add_edge(i, j, base + spared[i] + spared[j] - faults + chance.getrandbits(LOT_BITS))
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)

    tables: list[Group] = [tuple(sorted((places[i], places[j]))) for i, j in matched]
    seated = {place for table in tables for place in table}
    return sorted(tables + [(place,) for place in places if place not in seated])


def _first_regret(one: int, other: int) -> int:
    """How much further from even it takes two entrants that only one of them can go first."""
    return max(min(one, other), 0) + max(-max(one, other), 0)
