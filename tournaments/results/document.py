"""The JSON export, which has everything needed to continue an event in another hall."""

import json
import re

import msgspec

from files.errors import UnreadableInput
from tournaments.results.values import PastEvent

FORMAT = "mythhall-event-1"
#: Lone surrogates and nulls are valid in JSON, but a database cannot store them.
_UNSTORABLE = re.compile(r"[\ud800-\udfff]|(?<!\\)(?:\\\\)*\\u0000")


def write_document(past: PastEvent) -> str:
    document = {"format": FORMAT, "name": past.name, "game": past.game, **msgspec.to_builtins(past)}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def read_document(text: str) -> PastEvent:
    try:
        document = json.loads(text)
        unstorable = _UNSTORABLE.search(json.dumps(document, ensure_ascii=False))
    except json.JSONDecodeError as error:
        raise UnreadableInput(f"This is not valid JSON: {error.msg}.", error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise UnreadableInput("This JSON is nested too deeply, or a number is too long.") from error
    if document.pop("format", None) != FORMAT:
        raise UnreadableInput(f'This is not an exported event: it lacks "format": "{FORMAT}".', 1)
    if unstorable:
        raise UnreadableInput("A text in this JSON holds a null or half of a character.")
    try:
        document["inferred"] = False
        return msgspec.convert(document, PastEvent)
    except msgspec.ValidationError as error:
        raise UnreadableInput(f"This event cannot be read: {error}.") from error
