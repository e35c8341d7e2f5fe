"""Pairs tables of three or more: pods, and tables that need one entry of each side."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from operator import add
from random import Random

from tournaments.pairing.annealing import anneal
from tournaments.pairing.field import EntrantField, Group

#: The largest field in which every way to fill the tables is tried.
EXHAUSTIVE_LIMIT = 14


def pod_sizes(entries: int, largest: int) -> list[int]:
    """Return the sizes of the fewest pods that seat everyone, as even as possible."""
    pods = -(-entries // largest)
    return [entries // pods + (n < entries % pods) for n in range(pods)]


def best_pods(field: EntrantField, rng: Random) -> list[Group]:
    order = list(field.places)
    rng.shuffle(order)
    order.sort(key=lambda place: -field.points[place])
    groups = _make_pods(field, order) if field.rules.pods else _make_full_tables(field, order)
    if len(order) <= EXHAUSTIVE_LIMIT:
        return _search_all_splits(field, order, [len(group) for group in groups])
    return anneal(field, groups, rng)


def _make_pods(field: EntrantField, order: Sequence[int]) -> list[Group]:
    if field.rules.sides:
        raise ValueError("Pods of different sizes are for games without sides.")
    rest = iter(order)
    sizes = pod_sizes(len(order), field.rules.size)
    return [tuple(next(rest) for _ in range(size)) for size in sizes]


def _make_full_tables(field: EntrantField, order: Sequence[int]) -> list[Group]:
    """Fill as many tables as possible with one legal lineup of sides. The rest get byes."""
    size = field.rules.size
    if field.rules.sides and any(len(entrant.members) > 1 for entrant in field.entrants):
        raise ValueError("Teams with sides play at tables of two teams.")
    open_to = [field.sides.open_to(entrant.members[0]) for entrant in field.entrants]
    every_side = sorted({side for sides in open_to for side in sides})
    ways = [
        _fill(field, order, [_seats_for(sides, lineup) for sides in open_to])
        for lineup in combinations_with_replacement(every_side, size)
        if not field.sides.problem(lineup, size)
    ]
    return min(ways, key=field.cost, default=[(place,) for place in order])


def _seats_for(sides: Sequence[str], lineup: Sequence[str]) -> frozenset[int]:
    return frozenset(seat for seat, side in enumerate(lineup) if side in sides)


def _fill(
    field: EntrantField, order: Sequence[int], seats_of: Sequence[frozenset[int]]
) -> list[Group]:
    """Fill tables for one lineup, using Hall's theorem to decide how many, and who sits."""
    seats = range(field.rules.size)
    subsets = [frozenset(s) for n in range(len(seats) + 1) for s in combinations(seats, n)]
    tables = min(sum(bool(own & s) for own in seats_of) // len(s) for s in subsets if s)
    free = [tables for _ in seats]
    unplaced: Counter[frozenset[int]] = Counter()

    def all_fit() -> bool:
        return all(
            sum(count for own, count in unplaced.items() if own <= s) <= sum(free[n] for n in s)
            for s in subsets
        )

    byes = set()
    for place in sorted(order, key=field.bye_height, reverse=True):
        unplaced[seats_of[place]] += 1
        if not all_fit():
            unplaced[seats_of[place]] -= 1
            byes.add(place)

    columns: list[list[int]] = [[] for _ in seats]
    for place in (place for place in order if place not in byes):
        unplaced[seats_of[place]] -= 1
        for seat in sorted(seats_of[place], key=lambda seat: -free[seat]):
            free[seat] -= 1
            if all_fit():
                columns[seat].append(place)
                break
            free[seat] += 1
    return [*zip(*columns, strict=True), *((place,) for place in sorted(byes))]


def _search_all_splits(
    field: EntrantField, order: Sequence[int], sizes: Iterable[int]
) -> list[Group]:
    """Return the cheapest split into groups of these sizes, by dynamic programming."""

    @cache
    def group_cost(group: Group) -> tuple[int, ...] | None:
        regret = field.regret(group) if len(group) > 1 else 0
        return None if regret is None else (*field.cost([group]), regret)

    @cache
    def best(left: Group, sizes: tuple[int, ...]) -> tuple[tuple[int, ...], list[Group]] | None:
        if not left:
            return (*field.cost([]), 0), []
        found = None
        for size in sorted(set(sizes), reverse=True):
            at = sizes.index(size)
            for others in combinations(left[1:], size - 1):
                group = (left[0], *others)
                if (own := group_cost(group)) is None:
                    continue
                rest = best(tuple(p for p in left if p not in group), sizes[:at] + sizes[at + 1 :])
                if rest:
                    total = tuple(map(add, own, rest[0]))
                    if found is None or total < found[0]:
                        found = total, [group, *rest[1]]
        return found

    found = best(tuple(order), tuple(sorted(sizes)))
    assert found is not None, "The sizes come from a legal split."
    return found[1]
