"""Finds the best tables of two with a maximum-weight matching."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

import rustworkx

from tournaments.pairing.field import EntrantField, Group

#: Two places that may share a table, and how often they count as having met.
Candidate = tuple[int, int, int]

LOT_BITS = 16


def best_matching(
    field: EntrantField,
    places: Sequence[int],
    rng: Random,
    candidates: Iterable[Candidate] | None = None,
) -> list[Group]:
    """Return the tables and byes of least `PairingCost`. Ties go to the fairest, then by lot."""
    if candidates is None:
        candidates = ((*pair, field.meetings(*pair)) for pair in combinations(places, 2))
    points = field.points
    edges = [
        (one, other, meetings, (points[one] - points[other]) ** 2, unfairness)
        for one, other, meetings in candidates
        if (unfairness := field.unfairness(one, other)) is not None
    ]

    # One unit of each fault weighs more than all the lesser faults can add up to.
    count = len(places)
    per_unfairness = count << LOT_BITS
    per_square = per_unfairness * (count * max((edge[4] for edge in edges), default=0) + 1)
    per_height = per_square * (count * max((edge[3] for edge in edges), default=0) + 1)
    per_repeat = per_height * (sum(map(field.bye_height, places)) + 1)
    # A table's weight includes the cost of the byes that it saves its entrants.
    spared = {
        p: per_repeat * field.entrants[p].byes + per_height * field.bye_height(p) for p in places
    }
    base = per_repeat * (max((edge[2] for edge in edges), default=0) + 1)

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node = {place: graph.add_node(place) for place in places}
    for one, other, repeats, square, regret in edges:
        faults = repeats * per_repeat + square * per_square + regret * per_unfairness
        weight = base + spared[one] + spared[other] - faults + rng.getrandbits(LOT_BITS)
        graph.add_edge(node[one], node[other], weight)
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)

    tables: list[Group] = [tuple(sorted((places[i], places[j]))) for i, j in matched]
    seated = {place for table in tables for place in table}
    return sorted(tables + [(place,) for place in places if place not in seated])
