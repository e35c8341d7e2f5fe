"""The sheet that a player hands in at an event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from reportlab.lib.units import mm

from decks.pdf.pen import Pen, Style

_MARGIN, _GUTTER, _ROW = 16 * mm, 10 * mm, 6.2 * mm
_LABEL, _BOLD = Style(7), Style(10, "Helvetica-Bold")


@dataclass(frozen=True)
class Registration:
    game: str
    #: The boxes at the top, by label. A blank one is for the player to fill in.
    fields: Mapping[str, str]
    #: Each part's heading, with the count and name of each of its cards.
    parts: Mapping[str, Sequence[tuple[int, str]]]
    verdict: str


def draw_registration(pen: Pen, sheet: Registration) -> bytes:
    rows: list[tuple[str, str]] = []
    for heading, cards in sheet.parts.items():
        rows.append(("", f"{heading}: {sum(count for count, _ in cards)} cards"))
        rows += [(str(count), name) for count, name in cards]
        rows.append(("", ""))
    room = (pen.width - 2 * _MARGIN - _GUTTER) / 2
    while rows:
        top = _head(pen, sheet, room)
        to_a_column = int((top - _MARGIN - 24 * mm) // _ROW)
        for x in (_MARGIN, _MARGIN + room + _GUTTER):
            column, rows = rows[:to_a_column], rows[to_a_column:]
            for index in range(to_a_column):
                count, name = column[index] if index < len(column) else ("", "")
                _row(pen, x, top - index * _ROW, room, count, name)
        _foot(pen, sheet, room)
        pen.end_page()
        if not any(name for _, name in rows):
            break
    return pen.finish()


def _head(pen: Pen, sheet: Registration, room: float) -> float:
    y = pen.height - _MARGIN - 4 * mm
    pen.write(_MARGIN, y, f"{sheet.game} deck registration", Style(18, "Times-Bold"))
    for index, (label, value) in enumerate(sheet.fields.items()):
        y -= 0 if index % 2 else 13 * mm
        _box(pen, _MARGIN + index % 2 * (room + _GUTTER), y, room, label, value)
    return y - 14 * mm


def _foot(pen: Pen, sheet: Registration, room: float) -> None:
    pen.write(_MARGIN, _MARGIN + 17 * mm, sheet.verdict, Style(9), 2 * room + _GUTTER)
    _box(pen, _MARGIN, _MARGIN + 3 * mm, room, "Player's signature", "")
    _box(pen, _MARGIN + room + _GUTTER, _MARGIN + 3 * mm, room, "Checked by", "")


def _box(pen: Pen, x: float, y: float, room: float, label: str, value: str) -> None:
    pen.write(x, y + 1.5 * mm, value, Style(12), room)
    pen.canvas.setStrokeGray(0)
    pen.canvas.setLineWidth(0.6)
    pen.canvas.line(x, y, x + room, y)
    pen.write(x, y - 3 * mm, label, _LABEL)


def _row(pen: Pen, x: float, y: float, room: float, count: str, name: str) -> None:
    pen.canvas.setStrokeGray(0.75)
    pen.canvas.setLineWidth(0.3)
    pen.canvas.line(x, y - 1.6 * mm, x + room, y - 1.6 * mm)
    if not count:
        pen.write(x, y, name, _BOLD, room)
        return
    pen.write(x + 6 * mm, y, count, _BOLD, align=1)
    pen.write(x + 9 * mm, y, name, Style(), room - 15 * mm)
    pen.canvas.rect(x + room - 3.5 * mm, y - 0.5 * mm, 3.2 * mm, 3.2 * mm)
