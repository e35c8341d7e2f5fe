"""Counts of results. They only ever add up, so batches may finish in any order."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct, json

K = TypeVar("K")

#: The keys of `Tally.records`, except in the run of a set, where they are the sides.
DECK, BASELINE = "deck", "baseline"


class Score(Struct, frozen=True, array_like=True):
    games: int = 0
    wins: int = 0
    draws: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.games + other.games, self.wins + other.wins, self.draws + other.draws)

    def __mul__(self, times: int) -> "Score":
        return Score(self.games * times, self.wins * times, self.draws * times)

    def __sub__(self, other: "Score") -> "Score":
        return self + other * -1


def total(scores: Iterable[Score]) -> Score:
    return sum(scores, Score())


class Record(Struct):
    """The games of one list or side, sorted in several ways."""

    #: 0 went first.
    seats: dict[int, Score] = {}
    #: By place in the plan.
    opponents: dict[int, Score] = {}
    turns: dict[int, Score] = {}
    #: The games in which each card was drawn.
    cards: dict[str, Score] = {}
    #: Each game once for every name that was drawn in it: how the average card fares.
    any_card: Score = Score()

    @property
    def overall(self) -> Score:
        return total(self.seats.values())

    def add(self, other: "Record") -> None:
        _add(self.seats, other.seats)
        _add(self.opponents, other.opponents)
        _add(self.turns, other.turns)
        _add(self.cards, other.cards)
        self.any_card += other.any_card


class Tally(Struct):
    records: dict[str, Record] = {}
    #: The deals that only the deck won, and those that only the baseline won.
    gained: int = 0
    lost: int = 0
    #: Games that went on too long, and were counted as draws.
    abandoned: int = 0

    def record(self, key: str) -> Record:
        return self.records.setdefault(key, Record())

    def add(self, other: "Tally") -> None:
        for key, record in other.records.items():
            self.record(key).add(record)
        self.gained += other.gained
        self.lost += other.lost
        self.abandoned += other.abandoned


def encode_tally(tally: Tally) -> str:
    return json.encode(tally).decode()


def decode_tally(text: str) -> Tally:
    return json.decode(text, type=Tally)


def _add(scores: dict[K, Score], more: dict[K, Score]) -> None:
    for key, score in more.items():
        scores[key] = scores.get(key, Score()) + score
