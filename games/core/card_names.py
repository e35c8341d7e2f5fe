"""An index of one game's own cards, so that a line costs the same however many it has."""

from typing import Generic

from files.names import normalize_name
from games.core.cards import CardT, Catalog
from games.core.language.text import KnownWords


class CardNames(Generic[CardT]):
    """Finds a game's cards by any spelling. `add` must be told of each card that joins `cards`."""

    def __init__(self, cards: dict[str, CardT], behind: Catalog[CardT]) -> None:
        self._cards, self._behind = cards, behind
        #: The keys of the cards, and the names of cards and tokens, by their normalized names.
        self._keys: dict[str, str] = {}
        self._names: dict[str, str] = {}
        #: None until a card's text is read.
        self._kinds: set[str] | None = None
        for card in cards.values():
            self.add(card)

    def add(self, card: CardT) -> None:
        spelling = normalize_name(card.name)
        self._names[spelling] = card.name
        if not card.token:
            self._keys.setdefault(spelling, card.name)
        if self._kinds is not None:
            self._kinds |= card.kinds

    def find(self, name: str) -> CardT | None:
        """Return the game's card of this name, which is never a token."""
        key = self._keys.get(normalize_name(name))
        return None if key is None else self._cards[key]

    def known_words(self) -> KnownWords:
        """Return the words of the game's cards, and of the catalog behind them."""
        if self._kinds is None:
            own = (card.kinds for card in self._cards.values())
            self._kinds = set(self._behind.known_words().kinds).union(*own)
        # The set grows with the game's cards. A new function each time keeps readings apart.
        return KnownWords(self._kinds, lambda phrase: self._name_of(phrase))

    def _name_of(self, phrase: str) -> str | None:
        if name := self._names.get(normalize_name(phrase)):
            return name
        card = self._behind.find(phrase)
        return card.name if card else None
