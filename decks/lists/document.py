"""Lists in JSON, as Mythhall exports them."""

import json

import msgspec

from decks.lists.lines import DeckList, Line, checked, read_count
from files.errors import Unreadable


class _Card(msgspec.Struct):
    name: str
    count: int | float | str = 1
    sideboard: bool = False
    set: str = ""
    number: str | int = ""


class _Document(msgspec.Struct):
    cards: list[_Card]
    name: str = ""


def read_document(text: str) -> DeckList:
    try:
        # Only the standard parser says on which line the fault is.
        document = msgspec.convert(json.loads(text), _Document, strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(f"This is not valid JSON: {error.msg}.", error.lineno) from error
    except msgspec.ValidationError as error:
        raise Unreadable(f"This JSON is not a deck: {error}.") from error
    except (RecursionError, ValueError) as error:
        raise Unreadable("This JSON is nested too deeply, or holds an absurd value.") from error
    lines = (
        Line(c.name, read_count(str(c.count), c.name), c.sideboard, c.set, str(c.number))
        for c in document.cards
    )
    return DeckList(document.name, tuple(map(checked, lines)))
