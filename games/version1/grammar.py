"""Reads a card's printed text with its game's grammar."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from lark import Lark, Transformer, UnexpectedInput, UnexpectedToken

from files.names import normalize_name
from games.core.language.phrases import Stat
from games.core.language.program import Add

T = TypeVar("T")

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
_REMINDER = re.compile(r"\([^()]*\)")


class OldTextError(ValueError):
    """The text is outside the grammar. The message says where, and becomes the card's `manual`."""


class LarkGrammar(Generic[T]):
    """An LALR grammar over lower-case text, whose transformer builds the typed effects."""

    def __init__(self, source: Path, transformer: Transformer[Any, T]) -> None:
        self._source = source
        self._transformer = transformer

    def read(self, text: str, own_name: str, itself: str) -> T:
        """Parse a text, skipping reminders in brackets and reading the card's name as `itself`."""
        lines = [normalize_name(line) for line in _REMINDER.sub(" ", text).splitlines()]
        plain = " ".join(f"{line}." if line[-1] not in ".:," else line for line in lines if line)
        try:
            return self._parse(plain)
        except OldTextError:
            # Replace the name only now, since a card may be named for a word of the grammar, such
            # as "Freeze".
            renamed = re.sub(rf"(?<!\w){re.escape(normalize_name(own_name))}(?!\w)", itself, plain)
            if renamed == plain:
                raise
            return self._parse(renamed)

    def _parse(self, text: str) -> T:
        try:
            result: T = self._parser.parse(text)  # type: ignore[assignment]
        except UnexpectedInput as error:
            if isinstance(error, UnexpectedToken) and error.token.type == "$END":
                raise OldTextError("The text stops before its sentence is complete.") from error
            start = text.rfind(" ", 0, error.pos_in_stream or 0) + 1
            rest = text[start:]
            shown = rest if len(rest) <= 40 else f"{rest[:40]}…"
            raise OldTextError(f'The text is not understood from "{shown}".') from error
        return result

    @cached_property
    def _parser(self) -> Lark:
        grammar = self._source.read_text(encoding="utf-8")
        return Lark(grammar, parser="lalr", transformer=self._transformer)


def read_number(word: str) -> int:
    """Return the value of "3", "three", "a" or "an"."""
    if word in ("a", "an"):
        return 1
    return _NUMBER_WORDS.index(word) if word in _NUMBER_WORDS else int(word)


def add_to_stat(stat: Stat, number: int) -> Add:
    return Add(stat, abs(number), -1 if number < 0 else 1)
