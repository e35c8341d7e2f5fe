"""What a deck deals: sample hands, and the odds of each of its cards."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from decks.odds import Shuffle, cards_seen, chance_with_mulligans
from decks.overview import DeckOverview, DeckRow

MAX_TURN = 60


@dataclass(frozen=True)
class SampleHand:
    opening: list[DeckRow]
    #: What was drawn after it, in order.
    draws: list[DeckRow]
    left: int


def sample_hand(overview: DeckOverview, shuffle: Shuffle, turn: int, *, second: bool) -> SampleHand:
    pile = [row for row in overview.drawn for _ in range(row.count)]
    seen = shuffle.top(pile, cards_seen(overview.rules, turn, second=second))
    opening = overview.rules.opening_hand
    return SampleHand(seen[:opening], seen[opening:], len(pile) - len(seen))


@dataclass(frozen=True)
class DrawOdds:
    """The odds of some cards, for a player who draws in one way."""

    overview: DeckOverview
    at_least: int = 1
    second: bool = False
    #: Whether they send back an opening hand that has none of them, where the game allows it.
    mulligan: bool = False

    def copies(self, keys: Collection[str]) -> int:
        return sum(row.count for row in self.overview.drawn if row.key in keys)

    def by_turn(self, keys: Collection[str], turn: int) -> Fraction:
        """Of the cards with these folded names, taken together."""
        rules = self.overview.rules
        return chance_with_mulligans(
            sum(row.count for row in self.overview.drawn),
            self.copies(keys),
            cards_seen(rules, turn, second=self.second),
            self.at_least,
            hand=rules.opening_hand,
            mulligans=rules.mulligans if self.mulligan else 0,
        )
