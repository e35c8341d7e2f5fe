"""Sentences that are stored, and know where in them each player is named.

Deleting an account replaces those places and no others, so May's name goes and "May Open" stays.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple


class NameSpan(NamedTuple):
    """The characters of a text that are one player's name."""

    player_id: int
    start: int
    end: int


@dataclass(frozen=True)
class Sentence:
    text: str
    names: tuple[NameSpan, ...] = ()

    def __str__(self) -> str:
        return self.text

    def as_sentence(self) -> "Sentence":
        return self

    def renamed(self, player_id: int, name: str) -> "Sentence":
        """Return the sentence with another name wherever it refers to this player."""
        parts: list[Sentence | str] = []
        done = 0
        for span in sorted(self.names, key=lambda span: span.start):
            shown = name if span.player_id == player_id else self.text[span.start : span.end]
            parts += [self.text[done : span.start], naming(span.player_id, shown)]
            done = span.end
        return joined("", [*parts, self.text[done:]])


def sentence(pattern: str, *parts: object) -> Sentence:
    """Put a part in place of each `{}`. The pattern must hold no text that a user typed."""
    first, *rest = pattern.split("{}")
    return joined("", [first, *(each for pair in zip(parts, rest, strict=True) for each in pair)])


def joined(separator: str, parts: Iterable[object]) -> Sentence:
    """Join the parts as `str.join` would, and keep track of the names in them."""
    texts: list[str] = []
    names: list[NameSpan] = []
    at = 0
    for part in parts:
        if not isinstance(part, str):
            said = to_sentence(part)
            names += [NameSpan(who, at + start, at + end) for who, start, end in said.names]
            part = said.text
        texts.append(str(part))
        at += len(part) + len(separator)
    return Sentence(separator.join(texts), tuple(names))


def listed(parts: Iterable[object]) -> Sentence:
    """Join one part or more as a list in English: "Ana, Ben and Cleo"."""
    *others, last = parts
    return joined(" and ", [joined(", ", others), last] if others else [last])


def naming(player_id: int, name: str) -> Sentence:
    return Sentence(name, (NameSpan(player_id, 0, len(name)),))


def to_sentence(part: object) -> Sentence:
    """Whatever is written as players' names, such as a seat or an entry, has `as_sentence`."""
    convert: Callable[[], Sentence] | None = getattr(part, "as_sentence", None)
    return convert() if convert else Sentence(str(part))
