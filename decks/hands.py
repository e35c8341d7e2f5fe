from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from decks.odds import Shuffle, cards_seen, chance_with_mulligans
from decks.overview import DeckOverview, DeckRow

MAX_TURN = 60


@dataclass(frozen=True)
class SampleHand:
    opening: list[DeckRow]
    #: The later draws, in order.
    draws: list[DeckRow]
    left: int


def sample_hand(overview: DeckOverview, shuffle: Shuffle, turn: int, *, second: bool) -> SampleHand:
    pile = [row for row in overview.drawn for _ in range(row.count)]
    seen = shuffle.top(pile, cards_seen(overview.rules, turn, second=second))
    opening = overview.rules.opening_hand
    return SampleHand(seen[:opening], seen[opening:], len(pile) - len(seen))


@dataclass(frozen=True)
class DrawOdds:
    """Computes the odds of drawing cards from a deck, under some options."""

    overview: DeckOverview
    at_least: int = 1
    second: bool = False
    #: Whether to mulligan a hand with none of the cards, if the game allows it.
    mulligan: bool = False

    def copies(self, keys: Collection[str]) -> int:
        return sum(row.count for row in self.overview.drawn if row.key in keys)

    def by_turn(self, keys: Collection[str], turn: int) -> Fraction:
        """Return the odds for the cards with these normalized names, counted together."""
        rules = self.overview.rules
        return chance_with_mulligans(
            sum(row.count for row in self.overview.drawn),
            self.copies(keys),
            cards_seen(rules, turn, second=self.second),
            self.at_least,
            hand=rules.opening_hand,
            mulligans=rules.mulligans if self.mulligan else 0,
        )
