"""The released cards of a game, as they are now or as they were at some moment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, Generic

from django.db.models import Q
from django.urls import reverse

from cards import models
from cards.batches import batches
from cards.flavour import shown_flavour
from cards.storage import decode_card
from cards.vocabulary import CardVocabulary, pool_revision, vocabulary_at
from files.names import normalize_name, similar_names
from games.core.cards import NO_FLAVOUR, CardT, Flavour, PrintingData, PrintingKind
from games.core.game import Game
from games.core.language.text import KnownWords


@dataclass(frozen=True)
class CatalogCard(Generic[CardT]):
    """A released card with its id, printings and picture."""

    id: int
    #: Its present name, normalized. At an earlier moment, `name` may be another.
    key: str
    card: CardT
    #: Standard printings first, then the oldest first.
    printings: tuple[PrintingData, ...]
    #: The address of its picture, if any printing has one.
    image: str
    flavour: Flavour = NO_FLAVOUR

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

    def __init__(
        self,
        game: Game[CardT],
        as_of: datetime | None = None,
        known: Mapping[str, CatalogCard[CardT] | None] | None = None,
    ) -> None:
        self._game = game
        self.as_of = as_of
        self._known = dict(known or {})

    def lookup(self, names: Iterable[str]) -> dict[str, CatalogCard[CardT]]:
        """Return the cards by normalized name, present or former. Unknown names are left out."""
        keys = dict.fromkeys(map(normalize_name, names))
        for batch in batches(key for key in keys if key not in self._known):
            self._known |= dict.fromkeys(batch) | self._load(list(filter(is_storable, batch)))
        return {key: entry for key in keys if (entry := self._known[key])}

    def get(self, name: str) -> CatalogCard[CardT] | None:
        return self.lookup([name]).get(normalize_name(name))

    def find(self, name: str) -> CardT | None:
        entry = self.get(name)
        return entry.card if entry else None

    def suggest(self, name: str) -> list[str]:
        if entry := self.get(name):
            return [entry.name]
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
        entries = self._read(Q()).values()
        named = {normalize_name(entry.name): entry for entry in entries}
        # A card that has been renamed since comes before a later card of its old name.
        named |= {
            key: entry for entry in entries if (key := normalize_name(entry.name)) != entry.key
        }
        self._known |= named
        return [named[key].card for key in sorted(named)]

    @cached_property
    def _revision(self) -> str:
        return pool_revision(self._game)

    def _load(self, keys: list[str]) -> dict[str, CatalogCard[CardT]]:
        """A name means the card that had it at `as_of`, or else the last card to have it."""
        found = {entry.key: entry for entry in self._read(Q(card__key__in=keys)).values()}
        asked = keys if self.as_of else [key for key in keys if key not in found]
        names = models.FormerName.objects.filter(card__game=self._game.key, key__in=asked)
        if former := list(names.order_by("pk")):
            cards = self._read(Q(card__in={name.card_id for name in former}))
            former = [name for name in former if name.card_id in cards]
            held = [
                name for name in former if self.as_of and name.until and name.until > self.as_of
            ]
            found = {name.key: cards[name.card_id] for name in former} | found
            found |= {name.key: cards[name.card_id] for name in reversed(held)}
        return found

    def _read(self, cards: Q) -> dict[int, CatalogCard[CardT]]:
        return read_catalog_cards(self._game, Q(card__game=self._game.key) & cards, self.as_of)


class RememberingCatalog(StoredCatalog[CardT]):
    """Keeps the cards that a move names from request to request. Never use it inside a change."""

    def _load(self, keys: list[str]) -> dict[str, CatalogCard[CardT]]:
        if len(keys) != 1:
            return super()._load(keys)
        return _remembered(self._game, self._revision, self.as_of, keys[0])


@lru_cache(maxsize=2048)
def _remembered(
    game: Game[CardT], revision: str, as_of: datetime | None, key: str
) -> dict[str, CatalogCard[CardT]]:
    return StoredCatalog(game, as_of)._load([key])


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
    fields = ["card", "pk", "key", "set__code", "number", "rarity", "kind", "image"]
    fields += ["flavour_text", "artist"]
    for row in printings.values(*fields, *(["added_at", "removed_at"] if as_of else [])):
        rows[row["card"]].append(row)
    entries = {}
    for pk, data in wordings.items():
        shown = _printings_as_of(rows[pk], as_of)
        shown.sort(key=lambda row: (row["kind"] != "standard", row["pk"]))
        if shown:
            image = next((row["image"] for row in shown if row["image"]), "")
            card, values = decode_card(game, data), tuple(map(_printing, shown))
            flavour = shown_flavour(
                (r["image"], Flavour(r["flavour_text"], r["artist"])) for r in shown
            )
            entries[pk] = CatalogCard(pk, shown[0]["key"], card, values, image_url(image), flavour)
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
