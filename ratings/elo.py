"""Mythrel's published Elo formula, which every ladder uses. docs/ratings.md explains it."""

from collections.abc import Sequence
from typing import NamedTuple

START = 1200.0
FLOOR = 100.0
#: K is this number times the expected score, so rating changes do not sum to zero.
MAX_K = 32


class EloTerm(NamedTuple):
    """One side's result against one other side."""

    own: float
    other: float
    #: 1, 0.5 or 0.
    score: float

    @property
    def expected(self) -> float:
        return 1 / (1 + 10 ** ((self.other - self.own) / 400))

    @property
    def k(self) -> float:
        return MAX_K * self.expected

    @property
    def change(self) -> float:
        expected = self.expected
        return MAX_K * expected * (self.score - expected)


def terms_for_side(
    sides: Sequence[Sequence[float]], wins: Sequence[int], side: int, all_lose: bool = False
) -> list[EloTerm]:
    """Return one side's result against each other side. A team uses its mean rating."""
    tie = 0.0 if all_lose else 0.5
    means = [sum(members) / len(members) for members in sides]
    return [
        EloTerm(means[side], mean, tie if wins[side] == won else float(wins[side] > won))
        for other, (mean, won) in enumerate(zip(means, wins, strict=True))
        if other != side
    ]


def mean_change(results: Sequence[EloTerm]) -> float:
    return sum([term.change for term in results]) / len(results)


def rate(
    sides: Sequence[Sequence[float]], wins: Sequence[int], all_lose: bool = False
) -> list[list[float]]:
    """Return each player's new rating, given the old ratings and the games each side won."""
    changes = [mean_change(terms_for_side(sides, wins, n, all_lose)) for n in range(len(sides))]
    return [
        [max(rating + change, FLOOR) for rating in members]
        for members, change in zip(sides, changes, strict=True)
    ]
