from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Generic

from django.core.exceptions import ValidationError
from django.db.models import Case, Q, QuerySet, When

from cards.batches import batches
from cards.catalog import CatalogCard, is_storable, read_catalog_cards
from cards.models import Card
from cards.search.columns import ColumnValue, number_columns
from cards.search.filters import FilterBuilder
from cards.search.syntax import AllOf, BadQuery, Query, Term, parse
from files.names import normalize_name
from games.core.cards import CardT
from games.core.game import Game
from games.core.schema import MAX_NAME_LENGTH

#: This many ids are read first. Most searches find fewer, and so need no count query.
_FIRST_IDS = 120


class SearchResults(Generic[CardT]):
    """The cards that a search found. Slice it or paginate it to load them."""

    def __init__(self, game: Game[CardT], cards: QuerySet[Card]) -> None:
        self.game = game
        self.cards = cards

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, part: slice) -> list[CatalogCard[CardT]]:
        if len(self._head) < _FIRST_IDS or (part.stop is not None and part.stop <= _FIRST_IDS):
            return self._entries(self._head[part])
        return self._entries(list(self.cards.values_list("pk", flat=True)[part]))

    def __iter__(self) -> Iterator[CatalogCard[CardT]]:
        return iter(self[:])

    @cached_property
    def _head(self) -> list[int]:
        return list(self.cards.values_list("pk", flat=True)[:_FIRST_IDS])

    @cached_property
    def _count(self) -> int:
        return len(self._head) if len(self._head) < _FIRST_IDS else self.cards.count()

    def _entries(self, ids: list[int]) -> list[CatalogCard[CardT]]:
        entries: dict[int, CatalogCard[CardT]] = {}
        for batch in batches(ids):
            entries |= read_catalog_cards(self.game, Q(card__in=batch))
        return [entries[pk] for pk in ids if pk in entries]


def search(
    game: Game[CardT], query: str, order: str = "", filters: Mapping[str, str] | None = None
) -> SearchResults[CardT]:
    """Search, sorted by name or a number column (`cost`, or `-cost` for the highest first).

    `filters` are extra `field:value` terms. Raise BadQuery if the query is invalid.
    """
    cards = Card.objects.filter(game=game.key, listed=True)
    translator, ordering, typed = FilterBuilder(game), _ordering(game, order), normalize_name(query)
    try:
        tree = parse(query)
        wanted = translator.of(tree)
    except BadQuery:
        if not _begins_a_name(cards, typed):
            raise
        tree = Term("name", ":", typed)
        wanted = translator.of(tree)
    if typed and not _is_words(tree):
        wanted |= Q(key=typed)  # "Not Today" is a card before it is a negation
    elif typed and not order:
        ordering.insert(0, Case(When(key__startswith=typed, then=0), default=1))
    narrowed = AllOf(tuple(Term(field, ":", value) for field, value in (filters or {}).items()))
    return SearchResults(game, cards.filter(wanted, translator.of(narrowed)).order_by(*ordering))


def _begins_a_name(cards: QuerySet[Card], typed: str) -> bool:
    """Return whether a name starts with the text, so that its colons need no quotes."""
    return (
        len(typed) <= MAX_NAME_LENGTH
        and is_storable(typed)
        and (cards.filter(key__startswith=typed).exists())
    )


def _is_words(query: Query) -> bool:
    parts = query.parts if isinstance(query, AllOf) else (query,)
    return all(isinstance(part, Term) and part.start == part.value_start for part in parts)


def _ordering(game: Game[Any], order: str) -> list[Any]:
    if order in ("", "name", "-name"):
        return ["-key" if order == "-name" else "key"]
    numbers = number_columns(game.schema)
    if order.removeprefix("-") not in numbers:
        known = ", ".join(["name", *numbers])
        raise ValidationError({"order": f'Cards cannot be sorted by "{order}", only by {known}.'})
    fact = ColumnValue.of(numbers[order.removeprefix("-")])
    return [fact.desc(nulls_last=True) if order[0] == "-" else fact.asc(nulls_last=True), "key"]
