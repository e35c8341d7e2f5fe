"""Draws proxy cards at real size, nine to a page, with little ink."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from decks.pdf.writer import MIN_FONT_SIZE, POINT, PdfWriter, TextStyle
from games.core.cards import NO_FLAVOUR, Flavour
from games.core.schema import CardFace
from hall.art.choosing import Art
from hall.art.icons import CREDIT

WIDTH, HEIGHT = 63, 88
_ACROSS = 3
TO_A_PAGE = _ACROSS**2
_EDGE = 4
_ROOM = WIDTH - 2 * _EDGE
_COST = TextStyle(12, emphasis="B")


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
    #: What is drawn if it has no image.
    art: Art | None = None
    flavour: Flavour = NO_FLAVOUR


def draw_proxies(pdf: PdfWriter, proxies: Sequence[Proxy]) -> bytes:
    left = (pdf.width - _ACROSS * WIDTH) / 2
    top = (pdf.height - _ACROSS * HEIGHT) / 2
    for start in range(0, len(proxies), TO_A_PAGE):
        pdf.canvas.add_page()
        _cut_marks(pdf, left, top)
        pdf.letterhead(left + _ACROSS * WIDTH - 2, top - 0.6, min(top - 4.5, 6), WIDTH - 4)
        for index, proxy in enumerate(proxies[start : start + TO_A_PAGE]):
            row, column = divmod(index, _ACROSS)
            _card(pdf, proxy, left + column * WIDTH, top + row * HEIGHT)
        pdf.end_page()
    return pdf.finish()


def _cut_marks(pdf: PdfWriter, left: float, top: float) -> None:
    pdf.canvas.set_draw_color(150)
    pdf.canvas.set_line_width(0.1)
    right, bottom = left + _ACROSS * WIDTH, top + _ACROSS * HEIGHT
    for step in range(_ACROSS + 1):
        x, y = left + step * WIDTH, top + step * HEIGHT
        pdf.canvas.line(x, top - 4, x, bottom + 1.5)
        pdf.canvas.line(left - 4, y, right + 4, y)


def _card(pdf: PdfWriter, proxy: Proxy, x: float, y: float) -> None:
    canvas, face, left, right = pdf.canvas, proxy.face, x + _EDGE, x + WIDTH - _EDGE
    if proxy.image and proxy.whole:
        canvas.image(proxy.image, x, y, WIDTH, HEIGHT)
        return
    canvas.set_draw_color(0)
    canvas.set_line_width(0.4)
    canvas.rect(x + 2, y + 2, WIDTH - 4, HEIGHT - 4, round_corners=True, corner_radius=2.5)
    canvas.set_line_width(0.15)
    cost = min(pdf.measure(face.cost, _COST), _ROOM * 0.4)
    pdf.write(right, y + 8, face.cost, _COST, _ROOM * 0.4, align=1)
    pdf.write(left, y + 8, proxy.name, TextStyle(12, "Times", "B"), _ROOM - cost - 2)
    _art(pdf, proxy, left, y + 10.5, 29.5)
    pdf.write(left, y + 44.7, face.type_line, TextStyle(8.5, emphasis="B"), _ROOM * 0.72)
    pdf.write(right, y + 44.7, proxy.rarity.title(), TextStyle(7), _ROOM * 0.25, align=1)
    canvas.line(left, y + 46, right, y + 46)
    text = "\n".join(filter(None, [", ".join(face.keywords), proxy.text]))
    used = _rules_text(pdf, text, left, y + 47, 31)
    _flavour_text(pdf, proxy.flavour.text, left, y + 47 + used + 1, 31 - used - 1)
    artist = proxy.flavour.artist and f"Illus. {proxy.flavour.artist}"
    pdf.write(left, y + 81.2, artist, TextStyle(5.5), _ROOM * 0.5)
    pdf.write(left, y + 83.5, proxy.remark, TextStyle(5.5), _ROOM * 0.5)
    pdf.write(right, y + 83.5, face.stats, TextStyle(13, emphasis="B"), _ROOM * 0.48, align=1)


def _art(pdf: PdfWriter, proxy: Proxy, x: float, y: float, height: float) -> None:
    canvas = pdf.canvas
    if proxy.image:
        canvas.image(proxy.image, x, y, _ROOM, height, keep_aspect_ratio=True)
    elif proxy.art:
        with canvas.rect_clip(x, y, _ROOM, height):
            canvas.image(proxy.art.for_paper().encode(), x, y, _ROOM, height)
        # On each card, since the page's margins are cut off.
        pdf.write(x, y + height + 1.5, CREDIT, TextStyle(4), _ROOM)
    canvas.rect(x, y, _ROOM, height)


def _rules_text(pdf: PdfWriter, text: str, x: float, y: float, height: float) -> float:
    """Write the text in the largest size that fits, or else cut short. Return its height."""
    for size in (9, 8, 7, 6, 5, MIN_FONT_SIZE):
        leading = size * POINT * 1.15
        lines, fit = pdf.wrap(text, TextStyle(size), _ROOM), int(height // leading)
        if len(lines) <= fit:
            break
    else:
        lines = [*lines[: fit - 1], "… (the rest is on the card's page)"]
    for index, line in enumerate(lines, start=1):
        pdf.write(x, y + index * leading, line, TextStyle(size), _ROOM)
    return len(lines) * leading


def _flavour_text(pdf: PdfWriter, text: str, x: float, y: float, height: float) -> None:
    """Write it in the room that the rules have left, and leave it out if that is too little."""
    for size in (8, 7, 6, 5):
        style, leading = TextStyle(size, "Times", "I"), size * POINT * 1.15
        if len(lines := pdf.wrap(text, style, _ROOM)) * leading <= height:
            for index, line in enumerate(lines, start=1):
                pdf.write(x, y + index * leading, line, style, _ROOM)
            return
