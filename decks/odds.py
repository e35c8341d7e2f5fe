import random
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Any, TypeVar

from games.core.decks import DeckRules

T = TypeVar("T")


def cards_seen(rules: DeckRules[Any], turn: int, *, second: bool = False) -> int:
    """Return how many cards a player has drawn by their `turn`. Turn 0 is the opening hand."""
    if not turn:
        return rules.opening_hand
    extra = rules.second_player_extra_cards if second else 0
    return rules.opening_hand + extra + turn * rules.draws_a_turn


def chance(size: int, copies: int, drawn: int, at_least: int = 1) -> Fraction:
    """Return the chance that `drawn` of `size` cards include `at_least` of the `copies`."""
    drawn = min(drawn, size)
    too_few = sum(
        comb(copies, hits) * comb(size - copies, drawn - hits)
        for hits in range(min(at_least, drawn + 1))
    )
    return 1 - Fraction(too_few, comb(size, drawn))


def chance_with_mulligans(
    size: int, copies: int, drawn: int, at_least: int = 1, *, hand: int, mulligans: int
) -> Fraction:
    """Return `chance` for a player who mulligans any hand that has none of the copies."""
    plain = chance(size, copies, drawn, at_least)
    miss = 1 - chance(size, copies, hand)
    if not mulligans or not miss:
        return plain
    hand = min(hand, size)
    if_kept = chance(size - hand, copies, drawn - hand, at_least)
    if_sent_back = chance_with_mulligans(
        size, copies, drawn, at_least, hand=hand, mulligans=mulligans - 1
    )
    return plain + miss * (if_sent_back - if_kept)


def as_percentage(odds: Fraction) -> str:
    """Format odds to one decimal place, never rounding to 0% or 100%."""
    if odds in (0, 1):
        return f"{int(odds) * 100}%"
    return f"{min(max(float(odds) * 100, 0.1), 99.9):.1f}%"


@dataclass(frozen=True)
class Shuffle:
    """One shuffle of a deck. The same seed and mulligans give the same order again."""

    seed: int
    mulligans: int = 0

    def top(self, cards: Sequence[T], count: int) -> list[T]:
        order = list(cards)
        random.Random(f"{self.seed}/{self.mulligans}").shuffle(order)
        return order[:count]
