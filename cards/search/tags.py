"""A card's choices and printings as marks in one short text each.

Finding a mark is several times quicker than parsing JSON or joining the printings, and a search
has to look at every card of the game.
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
    """The column's values among the marks that `encode` gave."""
    pairs = (mark.partition("=") for mark in text.split("|"))
    return [value for name, _, value in pairs if name == column]


def any_of(field: str, column: str, values: Iterable[object]) -> Q:
    """The cards whose `field` has one of these values marked for the column."""
    each = (Q(**{f"{field}__contains": encode([(column, value)])}) for value in values)
    return reduce(or_, each, Q(pk__in=()))
