"""Shuffles so that two similar lists draw in a similar order.

A normal match picks each card from the rest with dice that both seats share, so one changed card
would change every later draw. Here each position in a list gets its own random number.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from games.core.cards import CardT, Catalog
from games.core.pieces import Piece, Zone
from games.core.setup import Setup
from games.core.state import State


class ShuffledState(State[CardT]):
    """A game state with ordered decks. Bots get a plain copy, so they cannot see the order."""

    __slots__ = ("_lists", "_piles", "_shuffles")

    def __init__(
        self, setup: Setup, catalog: Catalog[CardT], lists: Sequence[Sequence[str]]
    ) -> None:
        super().__init__(setup, catalog)
        self._lists = lists
        self._piles: list[list[str]] = [[] for _ in lists]
        self._shuffles = [0] * len(lists)

    def draw(self, source: Zone[CardT], to: Zone[CardT]) -> Piece[CardT]:
        if source.name != "deck" or not source.pool:
            return super().draw(source, to)
        # Reshuffle after a card was shuffled in, or taken out by name.
        if sorted(self._piles[source.seat]) != source.pool:
            self._shuffle(source.seat, source.pool)
        return self.take(source, to, self._piles[source.seat].pop(), to.audience)

    def drawn(self, seat: int) -> set[str]:
        """Return the names of the cards that left the deck. A mulliganed hand does not count."""
        return set(Counter(self._lists[seat]) - Counter(self.seats[seat].zones["deck"].pool))

    def _shuffle(self, seat: int, pool: Sequence[str]) -> None:
        self._shuffles[seat] += 1
        random = Random(f"{self.setup.seed}/shuffle/{seat}/{self._shuffles[seat]}")
        left, pile = Counter(pool), []
        for name in (*self._lists[seat], *pool):
            luck = random.random()
            if left[name]:
                left[name] -= 1
                pile.append((luck, name))
        self._piles[seat] = [name for _, name in sorted(pile)]
