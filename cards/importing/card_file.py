"""What every reader gives: cells under the file's own headings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from files.errors import UnreadableInput
from files.tables import MAX_COLUMNS, RawRow, RawTable, collect_rows, heading_key

#: Gives a file that lies beside the cards, by its name, or None if there is no such file.
FolderReader: TypeAlias = Callable[[str], bytes | None]


@dataclass(frozen=True)
class CardFile:
    #: What the file is, in words.
    kind: str
    table: RawTable
    folder: FolderReader | None = None
    #: The set's name, where the file gives it.
    title: str = ""
    #: Made in a program for Magic cards, whose type lines and costs need translating.
    magic: bool = False
    notes: tuple[str, ...] = ()


def table_of_objects(objects: Iterable[tuple[int, Mapping[str, str]]]) -> RawTable:
    """A row for each object, under all the keys that any of them has."""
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
