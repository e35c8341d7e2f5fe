"""Stand-in cards at real size, nine to a page, drawn to spare ink."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reportlab.lib.units import mm

from decks.pdf.pen import SMALLEST, Pen, Style
from games.core.schema import CardFace

WIDTH, HEIGHT = 63 * mm, 88 * mm
_ACROSS = 3
_EDGE = 4 * mm
_ROOM = WIDTH - 2 * _EDGE
_BOLD = "Helvetica-Bold"


@dataclass(frozen=True)
class Proxy:
    name: str
    face: CardFace
    text: str = ""
    rarity: str = ""
    #: The small print.
    remark: str = ""
    image: Path | None = None
    #: Whether the image is of the whole card, and not of its art alone.
    whole: bool = False


def draw_proxies(pen: Pen, proxies: Sequence[Proxy]) -> bytes:
    left = (pen.width - _ACROSS * WIDTH) / 2
    bottom = (pen.height - _ACROSS * HEIGHT) / 2
    for start in range(0, len(proxies), _ACROSS**2):
        _cut_marks(pen, left, bottom)
        # Copies on one page share a drawing, so that a long text is laid out once for them all.
        page = proxies[start : start + _ACROSS**2]
        forms = {proxy: f"card{start + index}" for index, proxy in enumerate(dict.fromkeys(page))}
        for proxy, form in forms.items():
            pen.canvas.beginForm(form, 0, 0, WIDTH, HEIGHT)
            _card(pen, proxy)
            pen.canvas.endForm()
        for index, proxy in enumerate(page):
            row, column = divmod(index, _ACROSS)
            pen.canvas.saveState()
            pen.canvas.translate(left + column * WIDTH, bottom + (_ACROSS - 1 - row) * HEIGHT)
            pen.canvas.doForm(forms[proxy])
            pen.canvas.restoreState()
        pen.end_page()
    return pen.finish()


def _cut_marks(pen: Pen, left: float, bottom: float) -> None:
    pen.canvas.setStrokeGray(0.6)
    pen.canvas.setLineWidth(0.25)
    right, top = left + _ACROSS * WIDTH, bottom + _ACROSS * HEIGHT
    for step in range(_ACROSS + 1):
        x, y = left + step * WIDTH, bottom + step * HEIGHT
        pen.canvas.line(x, bottom - 1.5 * mm, x, top + 4 * mm)
        pen.canvas.line(left - 4 * mm, y, right + 4 * mm, y)


def _card(pen: Pen, proxy: Proxy) -> None:
    canvas, face, right = pen.canvas, proxy.face, WIDTH - _EDGE
    if proxy.whole:
        canvas.drawImage(str(proxy.image), 0, 0, WIDTH, HEIGHT, "auto")
        return
    canvas.setStrokeGray(0)
    canvas.setLineWidth(1.2)
    canvas.roundRect(2 * mm, 2 * mm, WIDTH - 4 * mm, HEIGHT - 4 * mm, 2.5 * mm)
    canvas.setLineWidth(0.4)
    cost = min(pen.measure(face.cost, Style(12, _BOLD)), _ROOM * 0.4)
    pen.write(right, 80 * mm, face.cost, Style(12, _BOLD), _ROOM * 0.4, align=1)
    pen.write(_EDGE, 80 * mm, proxy.name, Style(12, "Times-Bold"), _ROOM - cost - 2 * mm)
    _art(pen, proxy, 48 * mm, 29.5 * mm)
    pen.write(_EDGE, 43.8 * mm, face.type_line, Style(8.5, _BOLD), _ROOM * 0.72)
    pen.write(right, 43.8 * mm, proxy.rarity.title(), Style(7), _ROOM * 0.25, align=1)
    canvas.line(_EDGE, 42 * mm, right, 42 * mm)
    _rules_text(pen, "\n".join(filter(None, [", ".join(face.keywords), proxy.text])))
    pen.write(_EDGE, 4.5 * mm, proxy.remark, Style(5.5), _ROOM * 0.5)
    pen.write(right, 4.5 * mm, face.stats, Style(13, _BOLD), _ROOM * 0.48, align=1)


def _art(pen: Pen, proxy: Proxy, y: float, height: float) -> None:
    canvas = pen.canvas
    canvas.rect(_EDGE, y, _ROOM, height)
    if proxy.image:
        canvas.drawImage(str(proxy.image), _EDGE, y, _ROOM, height, "auto", True)
        return
    canvas.setFillGray(0.82)
    pen.write(WIDTH / 2, y + 9 * mm, proxy.name[0], Style(48, "Times-Bold"), _ROOM, align=0.5)
    canvas.setFillGray(0)


def _rules_text(pen: Pen, text: str) -> None:
    """In the largest type at which it fits. What does not fit the smallest ends in an ellipsis."""
    top, height = 41 * mm, 31 * mm
    for size in (9, 8, 7, 6, 5, SMALLEST):
        lines, fit = pen.wrap(text, Style(size), _ROOM), int(height // (size * 1.15))
        if len(lines) <= fit:
            break
    else:
        lines = [*lines[: fit - 1], "… (the rest is on the card's page)"]
    for index, line in enumerate(lines, start=1):
        pen.write(_EDGE, top - index * size * 1.15, line, Style(size), _ROOM)
