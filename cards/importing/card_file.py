"""The result of every reader: a table of cells under the file's own headings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from cards.importing.set_history import SetHistory
from files.errors import UnreadableInput
from files.tables import MAX_COLUMNS, RawRow, RawTable, collect_rows, heading_key

#: Returns a file from the card file's folder or archive, or None if it is missing.
FolderReader: TypeAlias = Callable[[str], bytes | None]


@dataclass(frozen=True)
class CardFile:
    #: The file's format, in words.
    kind: str
    table: RawTable
    folder: FolderReader | None = None
    #: The set's name, where the file gives it.
    title: str = ""
    #: Made in a program for Magic cards, whose type lines and costs need translating.
    magic: bool = False
    notes: tuple[str, ...] = ()
    history: SetHistory | None = None


def table_of_objects(objects: Iterable[tuple[int, Mapping[str, str]]]) -> RawTable:
    """Return a table with a row for each object and a column for each key."""
    headings: list[str] = []
    by_key: dict[str, int] = {}
    places: dict[str, int] = {}

    def record(line: int, fields: Mapping[str, str]) -> RawRow:
        for name in fields:
            if name not in places:
                places[name] = by_key.setdefault(heading_key(name), len(headings))
                if places[name] == len(headings):
                    headings.append(name)
                if len(headings) > MAX_COLUMNS:
                    raise UnreadableInput(
                        f"The cards have over {MAX_COLUMNS} different fields.", line
                    )
        cells = [""] * len(headings)
        for name, value in fields.items():
            if cells[places[name]] not in ("", value.strip()):
                raise UnreadableInput(f'The card has two values for "{name}".', line)
            cells[places[name]] = value.strip()
        return line, cells

    records = collect_rows(record(line, fields) for line, fields in objects)
    return RawTable(headings, records, records[0][0] if records else 1)
