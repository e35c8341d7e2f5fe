"""Helpers that inspect and rewrite the nodes of a program."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from msgspec.structs import astuple

from games.core.language import phrases
from games.core.language.phrases import PLAYER, Condition, Location, PickMode, Ref, Selector, Who
from games.core.language.traversal import walk

T = TypeVar("T")

HIDDEN_PLACES = (Location.HAND, Location.DECK)
_OPPOSITES: dict[phrases.Comparison, phrases.Comparison] = {
    "<": ">=",
    "<=": ">",
    ">=": "<",
    ">": "<=",
}


def rewrite(part: T, change: Callable[[phrases.ProgramNode], Any]) -> T:
    """Return a copy in which `change` has replaced each node, innermost first."""
    if isinstance(part, tuple):
        return cast(T, tuple(rewrite(each, change) for each in part))
    if isinstance(part, phrases.ProgramNode):
        return cast(T, change(type(part)(*rewrite(astuple(part), change))))
    return part


def targets(part: object) -> list[Selector]:
    return [n for n in walk(part) if isinstance(n, Selector) and n.pick is PickMode.TARGET]


def remembered_as(who: Who) -> Who:
    """Return the reference by which later effects refer to this subject or object."""
    if isinstance(who, phrases.Both):
        return Ref.THAT
    if not isinstance(who, Selector):
        return who
    if who.types == (PLAYER,):
        return Ref.THAT_PLAYER
    return Ref.THAT if who.place is Location.PLAY else Ref.THAT_CARD


def takes_several(selector: Selector) -> bool:
    from_each_deck = selector.pick is PickMode.TOP and selector.whose is Ref.PLAYERS
    several = selector.pick is PickMode.ALL or selector.count != 1
    return several or selector.per_player or from_each_deck


def negated(condition: Condition) -> Condition:
    match condition:
        case phrases.Unless(inner):
            return inner
        case phrases.Compare(left, ">=", 1):
            return phrases.Compare(left, "=", 0)
        case phrases.Compare(left, "=", 0):
            return phrases.Compare(left, ">=", 1)
        case phrases.Compare(left, comparison, right) if comparison in _OPPOSITES:
            return phrases.Compare(left, _OPPOSITES[comparison], right)
    return phrases.Unless(condition)
