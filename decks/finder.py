import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Q, QuerySet, When

from cards.catalog import CatalogCard
from cards.models import Card
from cards.search.filters import FilterBuilder
from cards.search.results import SearchResults, search
from cards.search.syntax import BadQuery, parse
from files.names import normalize_name
from games.core.game import AnyGame
from games.core.schema import CardColumn

CARDS_PER_PAGE = 24

_AMOUNT = re.compile(r"([1-9][0-9]?)[x×]? +(\S.*)", re.I)


@dataclass(frozen=True)
class FinderPage:
    entries: list[CatalogCard[Any]]
    more: bool
    #: Whether the filters were ignored because they hid every match.
    unfiltered: bool


def filter_columns(game: AnyGame) -> list[CardColumn]:
    """Return the columns to filter by: the type, and the faction or pantheon."""
    return [
        column
        for column in game.schema.columns
        if column.name == "type" or (game.sides and set(column.choices) == set(game.sides))
    ]


def own_sides(game: AnyGame, side: str) -> list[str]:
    """Return the default filters for a deck of this side: its own cards and neutral ones."""
    neutral = [column.default for column in filter_columns(game) if column.default in game.sides]
    return [side, *neutral] if side and side not in neutral else []


def split_amount(typed: str) -> tuple[int | None, str]:
    """Split "4 spark" into a count and a query."""
    match = _AMOUNT.fullmatch(typed.strip())
    return (int(match[1]), match[2]) if match else (None, typed.strip())


def find(
    game: AnyGame, query: str, chosen: Mapping[str, Collection[str]], order: str, page: int
) -> FinderPage:
    """Return a page of cards. `chosen` holds each column's ticked choices. Raise BadQuery."""
    cards = _matching(game, query, order)
    if key := normalize_name(query):
        likeness = Case(When(key=key, then=0), When(key__startswith=key, then=1), default=2)
        cards = cards.order_by(likeness, *cards.query.order_by)
    ticked = Q()
    for column in filter_columns(game):
        if choices := [c for c in column.choices if c in chosen.get(column.name, ())]:
            ticked &= FilterBuilder(game).of(
                parse(" or ".join(f'{column.name}="{c}"' for c in choices))
            )
    unfiltered = bool(key and ticked) and not cards.filter(ticked).exists()
    # A count would scan the cards again, so fetch one extra to see if there are more.
    start = (page - 1) * CARDS_PER_PAGE
    found = SearchResults(game, cards if unfiltered else cards.filter(ticked))
    entries = found[start : start + CARDS_PER_PAGE + 1]
    return FinderPage(entries[:CARDS_PER_PAGE], len(entries) > CARDS_PER_PAGE, unfiltered)


def _matching(game: AnyGame, query: str, order: str) -> QuerySet[Card]:
    try:
        return search(game, query, order).cards
    except BadQuery:
        # "Rite: First" is no query, but it may be part of a name.
        named = search(game, '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", query)), order).cards
        if not named.exists():
            raise
        return named
