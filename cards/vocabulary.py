"""The card names, species and classes that a card's text may use.

A released card is compiled with the words of the released cards. A draft card also gets the words
of its own set, so a draft never affects any other set.
"""

import re
import weakref
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from msgspec.structs import replace

from cards import models
from cards.rulebook import named_cards
from cards.storage import decode_card
from files.names import normalize_name
from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.language.cards import TextCard
from games.core.language.text import KnownWords
from games.core.language.text.known_words import possible_singulars
from games.core.schema import CardSchema
from hall.prepared import prepared

_WORD = re.compile(r"\w+")
_NAMED = re.compile(r'(?<=named ")(?<!token named ")(?<!tokens named ")[^"]+')


class _CardTerms(NamedTuple):
    name: str
    kinds: frozenset[str]


class CardVocabulary:
    """The words of some cards. For a draft set, `released` holds the released cards' words."""

    def __init__(
        self,
        game: AnyGame,
        cards: Mapping[str, _CardTerms],
        released: "CardVocabulary | None" = None,
        former: Mapping[str, str] | None = None,
    ) -> None:
        self._game, self._cards, self._released = game, cards, released
        #: The present name for each former one, both normalized.
        self._former = former or {}

    @classmethod
    def of(
        cls, game: AnyGame, cards: Iterable[CardData], released: "CardVocabulary | None" = None
    ) -> "CardVocabulary":
        return cls(game, _by_key(cards), released, None if released else former_names(game))

    @property
    def released(self) -> "CardVocabulary":
        return self._released or self

    def after(
        self,
        written: Iterable[CardData],
        gone: Collection[str] = (),
        renames: Mapping[str, str] | None = None,
    ) -> "CardVocabulary":
        """Return the vocabulary with these cards added, and the `gone` names removed.

        `renames` has the new name for each old one. A draft keeps no former names.
        """
        renames = {} if self._released else renames or {}
        kept = {key: each for key, each in self._cards.items() if key not in gone}
        cards = {key: each for key, each in kept.items() if key not in renames} | _by_key(written)
        former = {
            old: new for old, new in renamed(self._former, renames).items() if old not in cards
        }
        return CardVocabulary(self._game, cards, self._released, former)

    @cached_property
    def known(self) -> KnownWords:
        """The parser's words. A weak reference stops cached parses from holding every name."""
        further = self._released.known.kinds if self._released else frozenset()
        words = weakref.proxy(self)
        return KnownWords(self._own_kinds | further, lambda phrase: words.name_of(phrase))

    def name_of(self, phrase: str) -> str | None:
        key = normalize_name(phrase)
        if found := self._cards.get(key) or self._cards.get(self._former.get(key, "")):
            return found.name
        return self._released.name_of(phrase) if self._released else None

    def read(self, card: CardData) -> CardData:
        """Return the card with its text compiled."""
        schema: CardSchema[CardData] = self._game.schema
        if not (isinstance(card, TextCard) and self.released._former):
            return schema.compile(card, self.known)
        compiled = schema.compile(replace(card, name=self._name_in_its_rules(card)), self.known)
        assert isinstance(compiled, TextCard)
        program = _NAMED.sub(self._present_name, compiled.program)
        return replace(compiled, name=card.name, program=program)

    def _name_in_its_rules(self, card: TextCard) -> str:
        """Return the card's name, or a former one that its text or the rulebook still uses."""
        key, text = normalize_name(card.name), card.plays_as or card.text
        earlier = [old for old, new in self.released._former.items() if new == key]
        for name in [key, *reversed(earlier)] if earlier else ():
            # "Gor, the Red" may call itself "Gor".
            if spelled := _find_name(name, text) or _find_name(name.partition(",")[0], text):
                return card.name if name == key else spelled
        known = named_cards(self._game)
        return next((old for old in earlier if old in known and key not in known), card.name)

    def _present_name(self, named: re.Match[str]) -> str:
        """Follow a rename, since the parser takes the words after "named" as they stand."""
        is_former = normalize_name(named[0]) in self.released._former
        name = self.name_of(named[0]) if is_former else None
        return name if name and '"' not in name else named[0]

    def differences(self, other: "CardVocabulary") -> frozenset[str]:
        """Return one word from each name, species and class that only one vocabulary has."""
        mine, theirs = ({each.name for each in w._cards.values()} for w in (self, other))
        phrases = (mine ^ theirs) | (self._own_kinds ^ other._own_kinds)
        return frozenset(
            max(_WORD.findall(normalize_name(each)), key=len, default="") for each in phrases
        )

    @cached_property
    def _own_kinds(self) -> frozenset[str]:
        return frozenset().union(*{each.kinds for each in self._cards.values()})


def mentions(card: CardData, words: frozenset[str]) -> bool:
    if not (words and isinstance(card, TextCard)):
        return False
    short = card.language.words.short_kinds
    return any(
        form in words or short.get(form) in words
        for word in _WORD.findall(normalize_name(card.plays_as or card.text))
        for form in _forms(word)
    )


def released_versions(game: AnyGame) -> QuerySet[models.CardVersion]:
    return models.CardVersion.objects.filter(card__game=game.key, card__listed=True, ended_at=None)


def former_names(game: AnyGame) -> dict[str, str]:
    """Return the present name for each former name of a card in play, both normalized."""
    names = models.FormerName.objects.filter(card__game=game.key, card__listed=True)
    taken = models.Card.objects.filter(game=game.key, listed=True, key=OuterRef("key"))
    return dict(names.exclude(Exists(taken)).order_by("pk").values_list("key", "card__key"))


def renamed(former: Mapping[str, str], renames: Mapping[str, str]) -> dict[str, str]:
    """Return the `former_names` as they will be after these renames."""
    return {old: renames.get(new, new) for old, new in former.items()} | dict(renames)


def released_cards(game: AnyGame) -> Iterator[CardData]:
    stored = released_versions(game).values_list("data", flat=True)
    return (decode_card(game, data) for data in stored)


def load_vocabulary(game: AnyGame, card_set: models.CardSet | None = None) -> CardVocabulary:
    released = CardVocabulary.of(game, released_cards(game))
    return _of_draft(game, card_set.pk, released) if card_set and card_set.is_draft else released


def cached_vocabulary(game: AnyGame, card_set: models.CardSet | None = None) -> CardVocabulary:
    """Return a cached `load_vocabulary`. Use it for pages, never in the middle of a change."""
    draft_id = card_set.pk if card_set and card_set.is_draft else None
    return vocabulary_at(game, pool_revision(game), draft_id)


@lru_cache(maxsize=8)
def vocabulary_at(game: AnyGame, revision: str, draft_id: int | None) -> CardVocabulary:
    """Return the vocabulary. `revision` is only a cache key."""
    if draft_id is None:
        return load_vocabulary(game)
    return _of_draft(game, draft_id, vocabulary_at(game, revision, None))


def pool_revision(game: AnyGame) -> str:
    """Return a word that changes with any of the game's cards, sets and formats."""
    return _revision.first(game.key) or ""


@prepared
def _revision(game: str) -> QuerySet[models.CardPool, str]:
    return models.CardPool.objects.filter(game=game).values_list("revision", flat=True)


def _of_draft(game: AnyGame, draft_id: int, released: CardVocabulary) -> CardVocabulary:
    drafts = models.Printing.objects.filter(set=draft_id, card=None).values_list("draft", flat=True)
    return CardVocabulary.of(game, (decode_card(game, draft) for draft in drafts), released)


def _find_name(key: str, text: str) -> str:
    """Return the normalized name as the text spells it, or "" if the text does not have it."""
    words, wanted = list(_WORD.finditer(text)), _WORD.findall(key)
    for first, last in zip(words, words[len(wanted) - 1 :], strict=False):
        if _WORD.findall(normalize_name(spelled := text[first.start() : last.end()])) == wanted:
            return spelled
    return ""


def _by_key(cards: Iterable[CardData]) -> dict[str, _CardTerms]:
    shared: dict[frozenset[str], frozenset[str]] = {}
    return {
        normalize_name(card.name): _CardTerms(card.name, shared.setdefault(card.kinds, card.kinds))
        for card in cards
    }


_forms = lru_cache(maxsize=8192)(possible_singulars)
