"""The engine's view of cards and printings, and the catalogs in which cards are looked up."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from files.names import normalize_name, similar_names
from games.core.language.text import KnownWords


class CardData(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """One version of a card. Each game adds its own fields.

    Cards are stored inside match logs, so a subclass may gain fields with defaults, but never
    lose or rename one without a migration.
    """

    name: str
    type: str = ""
    text: str = ""
    #: Why the players must apply some of the text themselves; empty when the engine does it all.
    manual: str = ""
    sample: bool = False
    #: For a token, what tells it from other tokens of the same name, such as "2/1".
    token: str = ""

    @cached_property
    def kinds(self) -> frozenset[str]:
        """Return the card's species, classes and faction, normalized and in the singular."""
        return frozenset()

    @property
    def key(self) -> str:
        """Return the card's key within a game. A token's key also holds its variant."""
        return f"{self.name}\n{self.token}" if self.token else self.name


CardT = TypeVar("CardT", bound=CardData)
CardT_co = TypeVar("CardT_co", bound=CardData, covariant=True)


class PrintingKind(StrEnum):
    STANDARD = "standard"
    PROMO = "promo"
    PROTOTYPE = "prototype"
    TEST_PRINT = "test print"


class PrintingData(Struct, frozen=True, kw_only=True):
    """The set, number and rarity with which a card was printed."""

    set: str = ""
    number: str = ""
    rarity: str = "common"
    kind: PrintingKind = PrintingKind.STANDARD


class Flavour(Struct, frozen=True):
    """What a printing says that has no part in play."""

    text: str = ""
    artist: str = ""

    def __bool__(self) -> bool:
        return bool(self.text or self.artist)


NO_FLAVOUR = Flavour()


class Catalog(Protocol[CardT_co]):
    """A source of one game's cards, as they are at one moment."""

    def find(self, name: str) -> CardT_co | None: ...

    def suggest(self, name: str) -> list[str]: ...

    def all(self) -> Sequence[CardT_co]: ...

    def printings(self, name: str) -> Sequence[PrintingData]:
        """Return the card's printings, or nothing if they are not known."""

    def known_words(self) -> KnownWords:
        """Return the species, classes and names that a new card's text may use."""


class MemoryCatalog(Generic[CardT]):
    """A catalog held in memory, which falls back on the catalog `behind` it."""

    def __init__(
        self,
        cards: Iterable[CardT] = (),
        behind: Catalog[CardT] | None = None,
        printings: Iterable[tuple[CardT, PrintingData]] = (),
        *,
        lists_behind: bool = True,
    ) -> None:
        self._cards = {normalize_name(card.name): card for card in cards}
        self._as_spelled = {card.name: card for card in self._cards.values()}
        self._behind = behind
        self._lists_behind = lists_behind
        self._printings: dict[str, list[PrintingData]] = {}
        for card, printing in printings:
            self._printings.setdefault(normalize_name(card.name), []).append(printing)

    def find(self, name: str) -> CardT | None:
        if name in self._as_spelled:
            return self._as_spelled[name]
        card = self._cards.get(normalize_name(name))
        return self._behind.find(name) if card is None and self._behind else card

    def suggest(self, name: str) -> list[str]:
        names = [card.name for card in self._cards.values()]
        further = self._behind.suggest(name) if self._behind else []
        return similar_names(name, dict.fromkeys(names + further))

    def all(self) -> list[CardT]:
        further = self._behind.all() if self._behind and self._lists_behind else []
        return list(({normalize_name(card.name): card for card in further} | self._cards).values())

    def printings(self, name: str) -> Sequence[PrintingData]:
        if normalize_name(name) in self._cards or self._behind is None:
            return self._printings.get(normalize_name(name), ())
        return self._behind.printings(name)

    def known_words(self) -> KnownWords:
        kinds = self._behind.known_words().kinds if self._behind else frozenset()
        kinds = frozenset(kinds).union(*(card.kinds for card in self._cards.values()))
        return KnownWords(kinds, self._name_of)

    def _name_of(self, phrase: str) -> str | None:
        card = self.find(phrase)
        return card.name if card else None
