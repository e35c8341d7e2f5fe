"""Walks and rewrites the tree of a program."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import astuple

from games.core.language.phrases import ProgramNode, Ref


def walk(part: object) -> Iterator[ProgramNode | Ref]:
    """Yield every node and every `Ref` in a part, parents before their children."""
    pending = [part]
    while pending:
        part = pending.pop()
        if isinstance(part, tuple):
            pending += part[::-1]
        elif isinstance(part, Ref):
            yield part
        elif isinstance(part, ProgramNode):
            yield part
            pending += astuple(part)[::-1]


def with_part_replaced(whole: Any, old: ProgramNode | Ref, new: ProgramNode | Ref) -> Any:
    """Return a copy with one node replaced. `old` is matched by identity, not equality."""
    if whole is old:
        return new
    if isinstance(whole, tuple):
        return tuple(with_part_replaced(part, old, new) for part in whole)
    if isinstance(whole, ProgramNode):
        return type(whole)(*with_part_replaced(astuple(whole), old, new))
    return whole
