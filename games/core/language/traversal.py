"""Goes over the parts of a program."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import astuple

from games.core.language.phrases import Node, Ref


def walk(part: object) -> Iterator[Node | Ref]:
    """Every node and every `Ref` in it, each before those that it holds."""
    if isinstance(part, Node | Ref):
        yield part
    if isinstance(part, Node | tuple):
        for inner in astuple(part) if isinstance(part, Node) else part:
            yield from walk(inner)


def with_part_replaced(whole: Any, old: Node, new: Node | Ref) -> Any:
    """`old` is that very node, and not one that equals it."""
    if whole is old:
        return new
    if isinstance(whole, tuple):
        return tuple(with_part_replaced(part, old, new) for part in whole)
    if isinstance(whole, Node):
        return type(whole)(*with_part_replaced(astuple(whole), old, new))
    return whole
