"""Excel workbooks."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime, time
from typing import Any

from files.archives import Archive
from files.errors import UnreadableInput
from files.formulas import escape_formula, unescape_formula
from files.tables import MAX_COLUMNS, RawRow, collect_rows

MAX_UNPACKED_BYTES = 60_000_000
_LAST_ROW = 1_048_576

# Matches a formula that has no value yet. One whose value is empty text has the type "str".
_UNWORKED = re.compile(
    rb'<c r="([A-Z]+)([0-9]+)"(?![^<>]*t="str")[^<>]*>'
    rb"<f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)
_MERGED_DOWN = re.compile(rb'<mergeCell ref="([A-Z]{1,2})([0-9]{1,7}):\1([0-9]{1,7})"')


def read_workbook(data: bytes) -> dict[str, list[RawRow]]:
    """Return the rows of each visible sheet, by its title."""
    import openpyxl  # it takes 0.2 s to import, and most commands do not need it

    archive = Archive(data, MAX_UNPACKED_BYTES)
    if "xl/workbook.xml" not in archive.names:
        raise UnreadableInput(
            "This archive is not a workbook. Save the sheet as .xlsx, .ods or CSV."
        )
    for name in archive.names:
        archive.read(name)  # openpyxl would trust a member that understates its size
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return {sheet.title: _read_sheet(sheet, archive) for sheet in visible}
    except UnreadableInput:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise UnreadableInput("The workbook is damaged. Open it and save it again.") from error


def write_workbook(
    rows: Iterable[Sequence[object]], title: str, choices: Mapping[int, Sequence[str]] | None = None
) -> bytes:
    """Return a workbook of one sheet with a frozen header. No text in it is a formula.

    `choices` gives some columns, counted from 0, a list to pick from.
    """
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for place, offered in (choices or {}).items():
        letter, listed = get_column_letter(place + 1), ",".join(offered)
        if len(listed) < 256:  # Excel calls a workbook with a longer list damaged
            cells = f"{letter}2:{letter}{_LAST_ROW}"
            sheet.data_validations.append(
                DataValidation("list", formula1=f'"{listed}"', allow_blank=True, sqref=cells)
            )

    def cell(value: object) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        text = WriteOnlyCell(sheet, escape_formula(value) if value.startswith("'") else value)
        text.data_type = "s"
        return text

    for row in rows:
        sheet.append([cell(value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _read_sheet(sheet: Any, archive: Archive) -> list[RawRow]:
    from openpyxl.utils import column_index_from_string

    source = archive.read(sheet._worksheet_path) or b""
    if unworked := _UNWORKED.search(source):
        raise UnreadableInput(
            f"The formula in column {unworked[1].decode()} has no value yet. "
            "Open the workbook in a spreadsheet program and save it.",
            int(unworked[2]),
        )
    records = collect_rows(_records(sheet))
    rows = dict(records)
    # A cell that is merged down over several rows belongs to each of them.
    budget = _LAST_ROW
    for letters, first, last in _MERGED_DOWN.findall(source):
        place, lines = (
            column_index_from_string(letters.decode()) - 1,
            range(int(first), int(last) + 1),
        )
        if (budget := budget - len(lines)) < 0:
            raise UnreadableInput("The sheet has too many merged cells.")
        for value in rows.get(int(first), [])[place : place + 1]:
            for cells in filter(None, map(rows.get, lines)):
                cells += [""] * (place + 1 - len(cells))
                cells[place] = value
    return records


def _records(sheet: Any) -> Iterator[RawRow]:
    sheet.reset_dimensions()  # some programs declare a size that leaves rows out
    rows = sheet.iter_rows(max_col=MAX_COLUMNS + 1, values_only=True)
    for line, values in enumerate(rows, start=1):
        if line > _LAST_ROW:
            raise UnreadableInput("The sheet goes on past the last row that a workbook can have.")
        if values.count(None) < len(values):
            width = max(n for n, value in enumerate(values, start=1) if value is not None)
            yield line, list(map(_text, values[:width]))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, str):
        return unescape_formula(re.sub(r"(\r|_x000D_)\n?", "\n", value))
    return "" if value is None else str(value)
