import json

import msgspec

from decks.lists.lines import DeckLine, DeckList, clean_line, read_count
from files.errors import UnreadableInput


class _Card(msgspec.Struct):
    name: str
    count: int | float | str = 1
    sideboard: bool = False
    set: str | None = None
    number: str | int | None = None


class _Document(msgspec.Struct):
    cards: list[_Card]
    name: str | None = None


def read_json_list(text: str) -> DeckList:
    try:
        # Only the standard parser says on which line the fault is.
        document = msgspec.convert(json.loads(text), _Document, strict=False)
    except json.JSONDecodeError as error:
        raise UnreadableInput(f"This is not valid JSON: {error.msg}.", error.lineno) from error
    except msgspec.ValidationError as error:
        raise UnreadableInput(f"This JSON is not a deck: {error}.") from error
    except (RecursionError, ValueError) as error:
        raise UnreadableInput(
            "This JSON is nested too deeply, or holds a value that is too large."
        ) from error
    return DeckList(document.name or "", tuple(map(_line, document.cards)))


def _line(card: _Card) -> DeckLine:
    count = read_count(str(card.count), card.name)
    return clean_line(
        DeckLine(card.name, count, card.sideboard, card.set or "", str(card.number or ""))
    )
