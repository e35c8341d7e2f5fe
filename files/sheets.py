"""Reads a sheet from CSV or a workbook, as people save them, and writes CSV."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence

from files.archives import Archive, is_archive
from files.csv_files import read_csv
from files.errors import UnreadableInput
from files.formulas import escape_formula
from files.opendocument import read_opendocument
from files.tables import Columns, RawTable, Row, Sheet, find_header, make_table
from files.text import decode, ensure_size
from files.workbooks import read_workbook

__all__ = [
    "MAX_SHEET_BYTES",
    "Row",
    "Sheet",
    "is_workbook",
    "read_sheet",
    "read_table",
    "write_csv",
]

MAX_SHEET_BYTES = 30_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


def read_sheet(data: bytes, columns: Columns, required: Collection[str] = ()) -> Sheet:
    """Return the rows that are not blank, keyed by our names for the columns.

    `columns` lists the other headings that each column may have. A title above the header, the
    order of the columns, their letter case, the separator and the encoding make no difference.
    """
    table = read_table(data, columns)
    return table.sheet(columns, table.guess(columns), required)


def is_workbook(data: bytes) -> bool:
    return is_archive(data) or data.startswith(_OLD_EXCEL)


def read_table(data: bytes, columns: Columns) -> RawTable:
    """Return the rows under the file's own headings. `columns` helps to find the header row."""
    ensure_size(len(data), MAX_SHEET_BYTES)
    if data.startswith(_OLD_EXCEL):
        raise UnreadableInput(
            "This is an old Excel file, or one with a password. Save it as .xlsx or as CSV."
        )
    if not is_archive(data):
        return read_csv(decode(data, MAX_SHEET_BYTES), columns)
    archive = Archive(data)
    sheets = read_opendocument(archive) if "content.xml" in archive.names else read_workbook(data)
    scores = {title: find_header(rows, columns)[0] for title, rows in sheets.items() if rows}
    best = [title for title, score in scores.items() if score == max(scores.values())]
    tables = {title: make_table(sheets[title], columns) for title in best}
    filled = [title for title in best if tables[title].records]
    if len(filled) > 1 and scores[filled[0]][0]:
        raise UnreadableInput(
            f'The sheets "{filled[0]}" and "{filled[1]}" have the same columns, and only one can '
            "be read. Put their rows on one sheet, or save each by itself."
        )
    return tables[(filled or best)[0]] if best else make_table([], columns)


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    """Return CSV in which no cell is a formula. None becomes a blank cell.

    Encode it as "utf-8-sig" for a download, or Excel will misread the accents.
    """
    file = io.StringIO()
    csv.writer(file).writerows(
        ["" if cell is None else escape_formula(str(cell)) for cell in row] for row in rows
    )
    return file.getvalue()
