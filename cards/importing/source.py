"""What every reader gives: cells under the file's own headings."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from files.errors import Unreadable
from files.tables import MAX_COLUMNS, Record, Table, heading_key, within_limits

#: Gives a file that lies beside the cards, by its name, or None if there is no such file.
Folder: TypeAlias = Callable[[str], bytes | None]


@dataclass(frozen=True)
class Source:
    #: What the file is, in words.
    kind: str
    table: Table
    folder: Folder | None = None
    #: The set's name, where the file gives it.
    title: str = ""
    #: Made in a program for Magic cards, whose type lines and costs need translating.
    magic: bool = False
    notes: tuple[str, ...] = ()


def table_of_objects(objects: Iterable[tuple[int, Mapping[str, str]]]) -> Table:
    """A row for each object, under all the keys that any of them has."""
    headings: list[str] = []
    by_key: dict[str, int] = {}
    places: dict[str, int] = {}

    def record(line: int, fields: Mapping[str, str]) -> Record:
        for name in fields:
            if name not in places:
                places[name] = by_key.setdefault(heading_key(name), len(headings))
                if places[name] == len(headings):
                    headings.append(name)
                if len(headings) > MAX_COLUMNS:
                    raise Unreadable(f"The cards have over {MAX_COLUMNS} different fields.", line)
        cells = [""] * len(headings)
        for name, value in fields.items():
            if cells[places[name]] not in ("", value.strip()):
                raise Unreadable(f'The card has two values for "{name}".', line)
            cells[places[name]] = value.strip()
        return line, cells

    records = within_limits(record(line, fields) for line, fields in objects)
    return Table(headings, records, records[0][0] if records else 1)
