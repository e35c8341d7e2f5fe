"""Improving tables of three or more by swaps, where there are too many ways to weigh them all."""

from collections.abc import Sequence
from functools import cache
from random import Random

from tournaments.pairing.field import Field, Group

STEPS_AN_ENTRANT = 2_000
MOST_STEPS = 400_000
#: Most swaps are between entrants within this many places, since distant ones seldom help.
REACH = 24


def anneal(field: Field, start: Sequence[Group], chance: Random) -> list[Group]:
    """Legal groups of the same sizes, and of no greater cost. The byes stay as they are."""
    tables = [list(group) for group in start if len(group) > 1]
    byes = [group for group in start if len(group) == 1]
    if len(tables) < 2:
        return list(start)
    table_of = {place: table for table in tables for place in table}
    seated = sorted(table_of)
    widest = (field.points[0] - field.points[-1]) ** 2
    per_repeat = widest * len(seated) * field.rules.size + 1

    @cache
    def strain(one: int, other: int) -> int:
        gap = field.points[one] - field.points[other]
        return field.meetings(one, other) * per_repeat + gap * gap

    def change(leaver: int, joiner: int) -> int:
        return sum([strain(joiner, p) - strain(leaver, p) for p in table_of[leaver] if p != leaver])

    def legal(leaver: int, joiner: int) -> bool:
        table = sorted(joiner if place == leaver else place for place in table_of[leaver])
        return not field.rules.sides or field.regret(table) is not None

    steps = min(STEPS_AN_ENTRANT * len(seated), MOST_STEPS)
    heat, cooling = per_repeat / 3, (1 / per_repeat) ** (1 / steps)
    best, above_best = [tuple(table) for table in tables], 0
    for _ in range(steps):
        heat *= cooling
        at = int(chance.random() * len(seated))
        one, other = seated[at], seated[(at + 1 + int(chance.random() * REACH)) % len(seated)]
        here, there = table_of[one], table_of[other]
        if here is there:
            continue
        delta = change(one, other) + change(other, one)
        if delta <= heat * chance.expovariate(1) and legal(one, other) and legal(other, one):
            here[here.index(one)], there[there.index(other)] = other, one
            table_of[one], table_of[other] = there, here
            above_best += delta
            if above_best < 0:
                best, above_best = [tuple(table) for table in tables], 0
    return [*best, *byes]
