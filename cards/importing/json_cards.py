"""Reads cards from JSON: a list, an object with a list, objects by name, or JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from cards.importing.card_file import CardFile, table_of_objects
from cards.importing.set_history import read_history
from files.errors import UnreadableInput

MAX_DEPTH = 20
MAX_VALUES = 2_000_000

_LISTS = ("cards", "data", "results")
#: JSON strings cannot span lines, so this never matches inside a string.
_COMMENT = re.compile(r"^[ \t]*(?://|#).*", re.MULTILINE)
_GAP = re.compile(r"[ \t\n,:]*")
_BRACKET_OR_STRING = re.compile(r'[\[\]{}]|"(?:[^"\\\n]++|\\.)*+"?')


class _Object(list[tuple[str, Any]]):
    """An object's key-value pairs, kept as a list so that a repeated key can be detected."""


# Numbers are kept as text, so that the columns validate them.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_Object, parse_int=str, parse_float=str, parse_constant=str
)


def is_json(text: str) -> bool:
    text = _COMMENT.sub("", text[:10_000])
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*([{\["\]]|$)|\{\s*$|\{\s*\n)', text))


def read_json(text: str) -> CardFile:
    # Counted before parsing, so commas in rules text count too. The limit allows for that.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise UnreadableInput(f"The JSON has more than the limit of {MAX_VALUES:,} values.")
    text = _COMMENT.sub("", text)
    _ensure_shallow(text)
    try:
        places, about = _cards(text)
        table = table_of_objects(_objects(text, places))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"The JSON is not well formed at column {error.colno}: {cause}."
        raise UnreadableInput(message, error.lineno) from error
    title, history = about.get("name"), read_history(text, about.get("format"))
    return CardFile("JSON", table, title=title if isinstance(title, str) else "", history=history)


_Place = tuple[int, str, Any]


def _cards(text: str) -> tuple[Iterable[_Place], dict[str, Any]]:
    """Return each card's offset, key and value, and what the file says beside its cards."""
    start = len(text) - len(text.lstrip())
    whole, end = _DECODER.raw_decode(text, start)
    if text[end:].strip():
        return _values(text, start), {}
    if not isinstance(whole, _Object):
        return _values(text, start + 1), {}
    members = list(_members(text, start))
    for at, key, value in members:
        if key.lower() in _LISTS and isinstance(value, list):
            inner = _members(text, at) if isinstance(value, _Object) else _values(text, at + 1)
            return inner, dict(whole)
    if all(isinstance(value, _Object) for _, _, value in members):
        return members, {}
    return [(start, "", whole)], {}


def _values(text: str, at: int) -> Iterator[_Place]:
    """Yield the values from offset `at` to the end of their list, or of the text."""
    while (at := _past_gap(text, at)) < len(text) and text[at] not in "]}":
        value, end = _DECODER.raw_decode(text, at)
        yield at, "", value
        at = end


def _members(text: str, start: int) -> Iterator[_Place]:
    values = _values(text, start + 1)
    for (_, _, key), (at, _, value) in zip(values, values, strict=True):
        yield at, key, value


def _past_gap(text: str, at: int) -> int:
    return gap.end() if (gap := _GAP.match(text, at)) else at


def _objects(text: str, places: Iterable[_Place]) -> Iterator[tuple[int, dict[str, str]]]:
    line, counted = 1, 0
    for at, name, value in places:
        line, counted = line + text.count("\n", counted, at), at
        if not isinstance(value, _Object):
            raise UnreadableInput('A card must be an object, such as {"name": "Spark"}.', line)
        fields: dict[str, str] = {}
        for key, cell in _flat(value):
            if fields.setdefault(key, cell) != cell:
                raise UnreadableInput(f'The card has two values for "{key}".', line)
        named = not name or any(key.lower() == "name" for key in fields)
        yield line, fields if named else {"name": name, **fields}


def _flat(pairs: _Object, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in pairs:
        name = prefix + key.encode(errors="replace").decode().replace("\0", "")
        if isinstance(value, _Object):
            yield from _flat(value, f"{name}.")
        else:
            yield name, _cell(value)


def _cell(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    return "" if value is None else str(value)


def _ensure_shallow(text: str) -> None:
    depth = 0
    for token in _BRACKET_OR_STRING.finditer(text):
        first = text[token.start()]
        depth += (first in "[{") - (first in "]}")
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise UnreadableInput(f"The JSON is nested deeper than the limit of {MAX_DEPTH}.", line)
