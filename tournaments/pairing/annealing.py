"""Improves tables of three or more by random swaps, when there are too many splits to try."""

from collections.abc import Sequence
from functools import cache
from random import Random

from tournaments.pairing.field import EntrantField, Group

STEPS_PER_ENTRANT = 2_000
MAX_STEPS = 400_000
#: Most swaps are between entrants within this many places, since distant ones seldom help.
SWAP_RANGE = 24


def anneal(field: EntrantField, start: Sequence[Group], rng: Random) -> list[Group]:
    """Return legal groups of the same sizes that cost no more. The byes do not change."""
    tables = [list(group) for group in start if len(group) > 1]
    byes = [group for group in start if len(group) == 1]
    if len(tables) < 2:
        return list(start)
    table_of = {place: table for table in tables for place in table}
    seated = sorted(table_of)
    widest = (field.points[0] - field.points[-1]) ** 2
    per_repeat = widest * len(seated) * field.rules.size + 1

    @cache
    def pair_cost(one: int, other: int) -> int:
        gap = field.points[one] - field.points[other]
        return field.meetings(one, other) * per_repeat + gap * gap

    def change(leaver: int, joiner: int) -> int:
        stayers = [place for place in table_of[leaver] if place != leaver]
        return sum([pair_cost(joiner, p) - pair_cost(leaver, p) for p in stayers])

    def legal(leaver: int, joiner: int) -> bool:
        table = sorted(joiner if place == leaver else place for place in table_of[leaver])
        return not field.rules.sides or field.regret(table) is not None

    steps = min(STEPS_PER_ENTRANT * len(seated), MAX_STEPS)
    heat, cooling = per_repeat / 3, (1 / per_repeat) ** (1 / steps)
    best, above_best = [tuple(table) for table in tables], 0
    for _ in range(steps):
        heat *= cooling
        at = int(rng.random() * len(seated))
        one, other = seated[at], seated[(at + 1 + int(rng.random() * SWAP_RANGE)) % len(seated)]
        here, there = table_of[one], table_of[other]
        if here is there:
            continue
        delta = change(one, other) + change(other, one)
        if delta <= heat * rng.expovariate(1) and legal(one, other) and legal(other, one):
            here[here.index(one)], there[there.index(other)] = other, one
            table_of[one], table_of[other] = there, here
            above_best += delta
            if above_best < 0:
                best, above_best = [tuple(table) for table in tables], 0
    return [*best, *byes]
