"""Totals of game results. They are only added to, so batches may finish in any order."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct, json

K = TypeVar("K")

#: The keys of `RunTotals.records`. In the run of a set, the keys are the sides.
DECK, BASELINE = "deck", "baseline"


class WinCount(Struct, frozen=True, array_like=True):
    games: int = 0
    wins: int = 0
    draws: int = 0

    def __add__(self, other: "WinCount") -> "WinCount":
        return WinCount(self.games + other.games, self.wins + other.wins, self.draws + other.draws)

    def __mul__(self, times: int) -> "WinCount":
        return WinCount(self.games * times, self.wins * times, self.draws * times)

    def __sub__(self, other: "WinCount") -> "WinCount":
        return self + other * -1


def total(scores: Iterable[WinCount]) -> WinCount:
    return sum(scores, WinCount())


class DeckTotals(Struct):
    """The results of one list or side, broken down in several ways."""

    #: 0 went first.
    seats: dict[int, WinCount] = {}
    #: By place in the plan.
    opponents: dict[int, WinCount] = {}
    turns: dict[int, WinCount] = {}
    #: The games in which each card was drawn.
    cards: dict[str, WinCount] = {}
    #: Counts each game once per card name drawn, which gives the average card's results.
    any_card: WinCount = WinCount()

    @property
    def overall(self) -> WinCount:
        return total(self.seats.values())

    def add(self, other: "DeckTotals") -> None:
        _add(self.seats, other.seats)
        _add(self.opponents, other.opponents)
        _add(self.turns, other.turns)
        _add(self.cards, other.cards)
        self.any_card += other.any_card


class RunTotals(Struct):
    records: dict[str, DeckTotals] = {}
    #: The deals that only the deck won, and those that only the baseline won.
    gained: int = 0
    lost: int = 0
    #: Games that went on too long, and were counted as draws.
    abandoned: int = 0

    def record(self, key: str) -> DeckTotals:
        return self.records.setdefault(key, DeckTotals())

    def add(self, other: "RunTotals") -> None:
        for key, record in other.records.items():
            self.record(key).add(record)
        self.gained += other.gained
        self.lost += other.lost
        self.abandoned += other.abandoned


def encode_totals(tally: RunTotals) -> str:
    return json.encode(tally).decode()


def decode_totals(text: str) -> RunTotals:
    return json.decode(text, type=RunTotals)


def _add(scores: dict[K, WinCount], more: dict[K, WinCount]) -> None:
    for key, score in more.items():
        scores[key] = scores.get(key, WinCount()) + score
