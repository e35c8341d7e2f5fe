"""Stores a card's choices and printings as tags in a short text column.

A search scans every card of the game, and finding a tag is several times faster than parsing JSON
or joining the printings.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from django.db.models import Q

from files.names import normalize_name

#: A column's name and one of its values.
Tag = tuple[str, object]


def encode(marks: Iterable[Tag]) -> str:
    # Bars at both ends, so that "ward" is not found in "warden".
    return "".join(sorted({f"|{column}={normalize_name(str(value))}|" for column, value in marks}))


def values_in(text: str, column: str) -> list[str]:
    """Return a column's values from a text that `encode` wrote."""
    pairs = (mark.partition("=") for mark in text.split("|"))
    return [value for name, _, value in pairs if name == column]


def any_of(field: str, column: str, values: Iterable[object]) -> Q:
    """Return a filter for the cards whose `field` has a tag with any of these values."""
    each = (Q(**{f"{field}__contains": encode([(column, value)])}) for value in values)
    return reduce(or_, each, Q(pk__in=()))
