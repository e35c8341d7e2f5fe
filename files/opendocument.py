"""OpenDocument workbooks (.ods), which LibreOffice saves unless it is told otherwise."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from files.archives import Archive
from files.errors import UnreadableInput
from files.formulas import unescape_formula
from files.tables import MAX_COLUMNS, MAX_ROWS, RawRow, collect_rows
from files.xml import read_xml

MAX_CONTENT_BYTES = 60_000_000
MAX_CELLS = 3_000_000

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def read_opendocument(archive: Archive) -> dict[str, list[RawRow]]:
    """Return the rows of each sheet, by its title."""
    root = read_xml(archive.read("content.xml") or b"", MAX_CONTENT_BYTES)
    sheets, room = {}, MAX_CELLS
    for table in root.iter(f"{_TABLE}table"):
        records = sheets[table.get(f"{_TABLE}name", "")] = collect_rows(_records(table))
        # A few bytes can say "repeat this row", so the size of the file limits nothing.
        if (room := room - sum(len(cells) for _, cells in records)) < 0:
            raise UnreadableInput(f"The workbook has more than the limit of {MAX_CELLS:,} cells.")
    return sheets


def _records(table: Element) -> Iterator[RawRow]:
    line = 1
    merged: dict[int, tuple[str, int]] = {}
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            place = len(cells)
            if place > MAX_COLUMNS:
                break
            cells += [_value(cell)] * min(_count(cell, "columns-repeated"), MAX_COLUMNS + 1)
            if (span := _count(cell, "rows-spanned")) > 1:
                merged[place] = cells[place], line + span
        repeats = _count(row, "rows-repeated")
        if any(cells):
            for place, (value, end) in merged.items():
                if line < end and place < len(cells):
                    cells[place] = value
            while not cells[-1] and any(cells):
                cells.pop()
            yield from ((line + n, cells) for n in range(min(repeats, MAX_ROWS + 2)))
        line += repeats


def _count(element: Element, what: str) -> int:
    number = element.get(f"{_TABLE}number-{what}", "")
    return max(1, int(number[:9])) if number.isascii() and number.isdigit() else 1


def _value(cell: Element) -> str:
    if cell.get(f"{_OFFICE}value-type") == "float":
        return cell.get(f"{_OFFICE}value", "")
    return unescape_formula("\n".join(map(_text, cell.findall(f"{_TEXT}p"))))


def _text(element: Element) -> str:
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    return _SPACES.get(element.tag, element.text or "") + inner
