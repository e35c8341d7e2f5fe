"""The released cards of a game, as they are now or as they were at some moment."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, Generic

from django.db.models import Q
from django.urls import reverse

from cards import models
from cards.batches import batches
from cards.storage import decode_card
from cards.vocabulary import CardVocabulary, revision_of, vocabulary_at
from files.names import normalize_name, similar_names
from games.core.cards import CardT, PrintingData, PrintingKind
from games.core.game import Game
from games.core.language.text import KnownWords


@dataclass(frozen=True)
class CatalogCard(Generic[CardT]):
    """A released card with its id, printings and picture."""

    id: int
    card: CardT
    #: Standard printings first, then the oldest first.
    printings: tuple[PrintingData, ...]
    #: The address of its picture, if any printing has one.
    image: str

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def rarity(self) -> str:
        return self.printings[0].rarity

    @property
    def url(self) -> str:
        return reverse("cards:card", args=[self.id])


class StoredCatalog(Generic[CardT]):
    """Loads cards on first use and caches them. Create a new catalog for each request."""

    def __init__(self, game: Game[CardT], as_of: datetime | None = None) -> None:
        self._game = game
        self._as_of = as_of
        self._known: dict[str, CatalogCard[CardT] | None] = {}

    def lookup(self, names: Iterable[str]) -> dict[str, CatalogCard[CardT]]:
        """Return the cards by normalized name, in two queries. Unknown names are left out."""
        keys = dict.fromkeys(map(normalize_name, names))
        for batch in batches(key for key in keys if key not in self._known):
            self._known |= dict.fromkeys(batch)
            self._load(Q(card__key__in=list(filter(is_storable, batch))))
        return {key: entry for key in keys if (entry := self._known[key])}

    def get(self, name: str) -> CatalogCard[CardT] | None:
        return self.lookup([name]).get(normalize_name(name))

    def find(self, name: str) -> CardT | None:
        entry = self.get(name)
        return entry.card if entry else None

    def suggest(self, name: str) -> list[str]:
        return list(_suggestions(self._game.key, self._revision, name))

    def all(self) -> Sequence[CardT]:
        return self._all

    def printings(self, name: str) -> Sequence[PrintingData]:
        entry = self.get(name)
        return entry.printings if entry else ()

    def known_words(self) -> KnownWords:
        return self._words.known

    @cached_property
    def _words(self) -> CardVocabulary:
        return vocabulary_at(self._game, self._revision, None)

    @cached_property
    def _all(self) -> list[CardT]:
        self._load(Q())
        return [entry.card for key in sorted(self._known) if (entry := self._known[key])]

    @cached_property
    def _revision(self) -> str:
        return revision_of(self._game)

    def _load(self, cards: Q) -> None:
        found = read_catalog_cards(self._game, Q(card__game=self._game.key) & cards, self._as_of)
        self._known |= {normalize_name(entry.name): entry for entry in found.values()}


def read_catalog_cards(
    game: Game[CardT], cards: Q, as_of: datetime | None = None
) -> dict[int, CatalogCard[CardT]]:
    """Return the cards that match the filter `cards` (on a `card` field), by id.

    A card added after `as_of` is returned in its first wording. So a running event keeps its
    wordings, and can still use a card that is entered later.
    """
    versions = models.CardVersion.objects.filter(cards, _not_ended("ended_at", as_of))
    wordings = {
        pk: data
        for _, pk, data in sorted(versions.values_list("number", "card", "data"), reverse=True)
    }
    if not wordings:
        return {}
    rows = defaultdict(list)
    printings = models.Printing.objects.filter(
        Q(card__in=list(wordings)) if len(wordings) <= 2000 else cards,
        _not_ended("removed_at", as_of),
    )
    fields = ["card", "pk", "set__code", "number", "rarity", "kind", "image"]
    for row in printings.values(*fields, *(["added_at", "removed_at"] if as_of else [])):
        rows[row["card"]].append(row)
    entries = {}
    for pk, data in wordings.items():
        shown = _printings_as_of(rows[pk], as_of)
        shown.sort(key=lambda row: (row["kind"] != "standard", row["pk"]))
        if shown:
            image = next((row["image"] for row in shown if row["image"]), "")
            entries[pk] = CatalogCard(
                pk, decode_card(game, data), tuple(map(_printing, shown)), image_url(image)
            )
    return entries


def image_url(name: str) -> str:
    return reverse("cards:image", args=[name]) if name else ""


def is_storable(text: str) -> bool:
    """Return whether the text is free of NULs and lone surrogates, which databases refuse."""
    return text.isprintable() or not any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text)


def _not_ended(end: str, as_of: datetime | None) -> Q:
    return Q(**{end: None}) | Q(**{f"{end}__gt": as_of}) if as_of else Q(**{end: None})


def _printings_as_of(rows: list[dict[str, Any]], as_of: datetime | None) -> list[dict[str, Any]]:
    if as_of is None:
        return rows
    then = [row for row in rows if row["added_at"] <= as_of]
    return then or [row for row in rows if row["removed_at"] is None]


def _printing(row: dict[str, Any]) -> PrintingData:
    kind = PrintingKind(row["kind"])
    return PrintingData(set=row["set__code"], number=row["number"], rarity=row["rarity"], kind=kind)


@lru_cache(maxsize=1024)
def _suggestions(game: str, revision: str, name: str) -> tuple[str, ...]:
    """Return similar names. Cached, because the builder asks again after every change."""
    return tuple(similar_names(name, _names_at(game, revision)))


@lru_cache(maxsize=8)
def _names_at(game: str, revision: str) -> list[str]:
    """Return all card names. `revision` is only a cache key."""
    return list(models.Card.objects.filter(game=game, listed=True).values_list("name", flat=True))
