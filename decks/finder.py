"""The builder's search: the card search, with its filters, the likeliest name first."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Case, When

from cards.search import BadQuery, Found, search
from files.names import fold
from games.core.game import AnyGame
from games.core.schema import Column

_AMOUNT = re.compile(r"([1-9][0-9]?)[x×]? +(\S.*)", re.I)


def filter_columns(game: AnyGame) -> list[Column]:
    """The type, and the faction or pantheon."""
    return [
        column
        for column in game.schema.columns
        if column.name == "type" or (game.sides and set(column.choices) == set(game.sides))
    ]


def own_sides(game: AnyGame, side: str) -> list[str]:
    """The filters to start with for a deck of this side: its own cards, and those of no side."""
    neutral = [column.default for column in filter_columns(game) if column.default in game.sides]
    return [side, *neutral] if side and side not in neutral else []


def split_amount(typed: str) -> tuple[int | None, str]:
    """The count and the search in "4 spark"."""
    match = _AMOUNT.fullmatch(typed.strip())
    return (int(match[1]), match[2]) if match else (None, typed.strip())


def find(
    game: AnyGame, query: str, chosen: Mapping[str, Collection[str]], order: str = ""
) -> Found[Any]:
    """Raises BadQuery, unless the text is part of a name, as "Rite: First" may be."""
    try:
        found = search(game, query, order)
    except BadQuery:
        found = search(game, '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", query)), order)
        if not found:
            raise
    cards = found.cards
    for column in filter_columns(game):
        if choices := [c for c in column.choices if c in chosen.get(column.name, ())]:
            cards &= search(game, " or ".join(f'{column.name}="{c}"' for c in choices), order).cards
    if key := fold(query):
        likeness = Case(When(key=key, then=0), When(key__startswith=key, then=1), default=2)
        cards = cards.order_by(likeness, *found.cards.query.order_by)
    return Found(game, cards)
