"""Draws proxy cards at real size, nine to a page, with little ink."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reportlab.lib.units import mm

from decks.pdf.writer import MIN_FONT_SIZE, PdfWriter, TextStyle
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


def draw_proxies(pdf: PdfWriter, proxies: Sequence[Proxy]) -> bytes:
    left = (pdf.width - _ACROSS * WIDTH) / 2
    bottom = (pdf.height - _ACROSS * HEIGHT) / 2
    for start in range(0, len(proxies), _ACROSS**2):
        _cut_marks(pdf, left, bottom)
        # Copies on one page share a drawing, so that a long text is laid out once for them all.
        page = proxies[start : start + _ACROSS**2]
        forms = {proxy: f"card{start + index}" for index, proxy in enumerate(dict.fromkeys(page))}
        for proxy, form in forms.items():
            pdf.canvas.beginForm(form, 0, 0, WIDTH, HEIGHT)
            _card(pdf, proxy)
            pdf.canvas.endForm()
        for index, proxy in enumerate(page):
            row, column = divmod(index, _ACROSS)
            pdf.canvas.saveState()
            pdf.canvas.translate(left + column * WIDTH, bottom + (_ACROSS - 1 - row) * HEIGHT)
            pdf.canvas.doForm(forms[proxy])
            pdf.canvas.restoreState()
        pdf.end_page()
    return pdf.finish()


def _cut_marks(pdf: PdfWriter, left: float, bottom: float) -> None:
    pdf.canvas.setStrokeGray(0.6)
    pdf.canvas.setLineWidth(0.25)
    right, top = left + _ACROSS * WIDTH, bottom + _ACROSS * HEIGHT
    for step in range(_ACROSS + 1):
        x, y = left + step * WIDTH, bottom + step * HEIGHT
        pdf.canvas.line(x, bottom - 1.5 * mm, x, top + 4 * mm)
        pdf.canvas.line(left - 4 * mm, y, right + 4 * mm, y)


def _card(pdf: PdfWriter, proxy: Proxy) -> None:
    canvas, face, right = pdf.canvas, proxy.face, WIDTH - _EDGE
    if proxy.whole:
        canvas.drawImage(str(proxy.image), 0, 0, WIDTH, HEIGHT, "auto")
        return
    canvas.setStrokeGray(0)
    canvas.setLineWidth(1.2)
    canvas.roundRect(2 * mm, 2 * mm, WIDTH - 4 * mm, HEIGHT - 4 * mm, 2.5 * mm)
    canvas.setLineWidth(0.4)
    cost = min(pdf.measure(face.cost, TextStyle(12, _BOLD)), _ROOM * 0.4)
    pdf.write(right, 80 * mm, face.cost, TextStyle(12, _BOLD), _ROOM * 0.4, align=1)
    pdf.write(_EDGE, 80 * mm, proxy.name, TextStyle(12, "Times-Bold"), _ROOM - cost - 2 * mm)
    _art(pdf, proxy, 48 * mm, 29.5 * mm)
    pdf.write(_EDGE, 43.8 * mm, face.type_line, TextStyle(8.5, _BOLD), _ROOM * 0.72)
    pdf.write(right, 43.8 * mm, proxy.rarity.title(), TextStyle(7), _ROOM * 0.25, align=1)
    canvas.line(_EDGE, 42 * mm, right, 42 * mm)
    _rules_text(pdf, "\n".join(filter(None, [", ".join(face.keywords), proxy.text])))
    pdf.write(_EDGE, 4.5 * mm, proxy.remark, TextStyle(5.5), _ROOM * 0.5)
    pdf.write(right, 4.5 * mm, face.stats, TextStyle(13, _BOLD), _ROOM * 0.48, align=1)


def _art(pdf: PdfWriter, proxy: Proxy, y: float, height: float) -> None:
    canvas = pdf.canvas
    canvas.rect(_EDGE, y, _ROOM, height)
    if proxy.image:
        canvas.drawImage(str(proxy.image), _EDGE, y, _ROOM, height, "auto", True)
        return
    canvas.setFillGray(0.82)
    pdf.write(WIDTH / 2, y + 9 * mm, proxy.name[0], TextStyle(48, "Times-Bold"), _ROOM, align=0.5)
    canvas.setFillGray(0)


def _rules_text(pdf: PdfWriter, text: str) -> None:
    """Write the text in the largest size that fits, and cut it short if none does."""
    top, height = 41 * mm, 31 * mm
    for size in (9, 8, 7, 6, 5, MIN_FONT_SIZE):
        lines, fit = pdf.wrap(text, TextStyle(size), _ROOM), int(height // (size * 1.15))
        if len(lines) <= fit:
            break
    else:
        lines = [*lines[: fit - 1], "… (the rest is on the card's page)"]
    for index, line in enumerate(lines, start=1):
        pdf.write(_EDGE, top - index * size * 1.15, line, TextStyle(size), _ROOM)
