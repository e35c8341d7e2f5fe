"""Builds decks for testing a set: a preset with some cards replaced by the set's ("guests").

A preset is known to work, so even a set of three cards can be tested. The guests are picked at
random, so a card gets no credit for the deck that it is usually in.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Generic

from games.core.cards import CardT
from games.core.decks import CASUAL, DeckRules, ResolvedLine
from lab.experiments.plans import BotDeck

SET_CARDS_PER_DECK = 6
COPIES_PER_SET_CARD = 2
#: Most of a set may be of other factions.
_MAX_TRIED = 10 * SET_CARDS_PER_DECK


class SetDeckBuilder(Generic[CardT]):
    def __init__(
        self, rules: DeckRules[CardT], cards: Mapping[str, CardT], guests: Mapping[str, int]
    ) -> None:
        self._rules, self._cards, self._copies = rules, cards, guests
        self._names = sorted(guests)

    def mix(self, host: BotDeck, random: Random) -> tuple[BotDeck, list[str]]:
        """Return the mixed deck and its guests. It keeps the host's side and legality."""
        cards, guests = list(host.cards), list[str]()
        standing = self._side_and_problems(cards)
        for name in random.sample(self._names, min(len(self._names), _MAX_TRIED)):
            tried = self._swap_in(name, cards, guests, random)
            if tried and self._side_and_problems(tried) == standing:
                cards = tried
                guests.append(name)
                if len(guests) == SET_CARDS_PER_DECK:
                    break
        return BotDeck(host.name, tuple(cards), host.side), guests

    def _swap_in(
        self, name: str, cards: Sequence[str], guests: Sequence[str], random: Random
    ) -> list[str] | None:
        """Swap the card in, for its own type if possible. Return None if there is no room."""
        kind, mixed = self._cards[name].type, list(cards)
        wanted = max(self._copies[name] - cards.count(name), 0)
        free = [place for place, held in enumerate(cards) if held != name and held not in guests]
        alike = [place for place in free if self._cards[cards[place]].type == kind]
        places = alike if len(alike) >= wanted else free
        if len(places) < wanted:
            return None
        for place in random.sample(places, wanted):
            mixed[place] = name
        return mixed

    def _side_and_problems(self, cards: Sequence[str]) -> tuple[str, set[str]]:
        lines = [
            ResolvedLine(name, n, card=self._cards[name]) for name, n in Counter(cards).items()
        ]
        deck = self._rules.count_copies(lines, CASUAL)
        return self._rules.side(deck), {p.rule for p in self._rules.problems(deck, CASUAL)}
