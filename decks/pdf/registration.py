from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from decks.pdf.writer import PdfWriter, TextStyle

_MARGIN, _GUTTER, _ROW = 16, 10, 6.2
_LABEL, _BOLD = TextStyle(7), TextStyle(10, emphasis="B")


@dataclass(frozen=True)
class RegistrationSheet:
    game: str
    #: The boxes at the top, by label. A blank one is for the player to fill in.
    fields: Mapping[str, str]
    #: Each part's heading, with the count and name of each of its cards.
    parts: Mapping[str, Sequence[tuple[int, str]]]
    verdict: str


def draw_registration(pdf: PdfWriter, sheet: RegistrationSheet) -> bytes:
    rows: list[tuple[str, str]] = []
    for heading, cards in sheet.parts.items():
        rows.append(("", f"{heading}: {sum(count for count, _ in cards)} cards"))
        rows += [(str(count), name) for count, name in cards]
        rows.append(("", ""))
    room = (pdf.width - 2 * _MARGIN - _GUTTER) / 2
    while rows:
        pdf.canvas.add_page()
        top = _head(pdf, sheet, room)
        to_a_column = int((pdf.height - top - _MARGIN - 24) // _ROW)
        for x in (_MARGIN, _MARGIN + room + _GUTTER):
            column, rows = rows[:to_a_column], rows[to_a_column:]
            for index in range(to_a_column):
                count, name = column[index] if index < len(column) else ("", "")
                _row(pdf, x, top + index * _ROW, room, count, name)
        _foot(pdf, sheet, room)
        pdf.end_page()
        if not any(name for _, name in rows):
            break
    return pdf.finish()


def _head(pdf: PdfWriter, sheet: RegistrationSheet, room: float) -> float:
    y = _MARGIN + 4
    pdf.write(
        _MARGIN, y, f"{sheet.game} deck registration", TextStyle(18, "Times", "B"), room * 1.25
    )
    pdf.letterhead(pdf.width - _MARGIN, y + 2, 10, room * 0.75)
    for index, (label, value) in enumerate(sheet.fields.items()):
        y += 0 if index % 2 else 13
        _box(pdf, _MARGIN + index % 2 * (room + _GUTTER), y, room, label, value)
    return y + 14


def _foot(pdf: PdfWriter, sheet: RegistrationSheet, room: float) -> None:
    bottom = pdf.height - _MARGIN
    pdf.write(_MARGIN, bottom - 17, sheet.verdict, TextStyle(9), 2 * room + _GUTTER)
    _box(pdf, _MARGIN, bottom - 3, room, "Player's signature", "")
    _box(pdf, _MARGIN + room + _GUTTER, bottom - 3, room, "Checked by", "")


def _box(pdf: PdfWriter, x: float, y: float, room: float, label: str, value: str) -> None:
    pdf.write(x, y - 1.5, value, TextStyle(12), room)
    pdf.canvas.set_draw_color(0)
    pdf.canvas.set_line_width(0.2)
    pdf.canvas.line(x, y, x + room, y)
    pdf.write(x, y + 3, label, _LABEL)


def _row(pdf: PdfWriter, x: float, y: float, room: float, count: str, name: str) -> None:
    pdf.canvas.set_draw_color(190)
    pdf.canvas.set_line_width(0.1)
    pdf.canvas.line(x, y + 1.6, x + room, y + 1.6)
    if not count:
        pdf.write(x, y, name, _BOLD, room)
        return
    pdf.write(x + 6, y, count, _BOLD, align=1)
    pdf.write(x + 9, y, name, TextStyle(), room - 15)
    pdf.canvas.rect(x + room - 3.5, y - 2.7, 3.2, 3.2)
