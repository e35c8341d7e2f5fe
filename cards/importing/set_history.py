"""The errata, rulings and bans that a set's JSON file carries beside its cards."""

from datetime import date
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from files.errors import UnreadableInput
from games.core.cards import PrintingKind
from games.core.schema import MAX_NAME_LENGTH, MAX_TEXT_LENGTH

#: The value of the file's `format`. A file that has none holds cards alone.
FORMAT = "mythhall-set-1"
_FAMILY = FORMAT.rstrip("0123456789")

_STORABLE = r"^[^\x00]*$"
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH, pattern=_STORABLE)]
Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH, pattern=_STORABLE)]
Copies = Annotated[int, Meta(ge=0, le=99)]


class FileDifference(Struct, frozen=True):
    column: Name
    before: Text
    after: Text


class FileErratum(Struct, frozen=True):
    card: Name
    dated: date
    note: Annotated[str, Meta(pattern=_STORABLE)]
    differences: Annotated[tuple[FileDifference, ...], Meta(min_length=1, max_length=50)]


class FileRuling(Struct, frozen=True):
    card: Name
    dated: date
    text: Text


class FileFormat(Struct, frozen=True, kw_only=True):
    """A format's limits on the set's cards. Its other rules serve only a hall that lacks it."""

    key: Name
    name: Annotated[str, Meta(min_length=1, max_length=60, pattern=_STORABLE)]
    kinds: Annotated[tuple[PrintingKind, ...], Meta(min_length=1)] = tuple(PrintingKind)
    sets: list[Name] | None = None
    promos_in_total: Copies | None = None
    #: By the card's name. 0 is a ban, and None a limit that has been lifted.
    limits: Annotated[dict[Name, Copies | None], Meta(max_length=5000)]


class SetHistory(Struct, frozen=True):
    #: Each card's are in the order in which they were made.
    errata: Annotated[list[FileErratum], Meta(max_length=50_000)] = []
    rulings: Annotated[list[FileRuling], Meta(max_length=50_000)] = []
    formats: Annotated[list[FileFormat], Meta(max_length=100)] = []


def read_history(text: str, format: object) -> SetHistory | None:
    """Read a JSON object whose `format` has this value. Another program's file has no history."""
    if not (isinstance(format, str) and format.startswith(_FAMILY)):
        return None
    if format != FORMAT:
        raise UnreadableInput("A newer Mythhall wrote this file. Upgrade, or import the set's CSV.")
    try:
        return msgspec.json.decode(text, type=SetHistory, strict=False)
    except msgspec.DecodeError as error:
        raise UnreadableInput(f"Its errata, rulings or formats cannot be read: {error}.") from error
