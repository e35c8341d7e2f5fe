"""Writes users' text on a PDF page, shaped and in its own direction. Lengths are in millimetres."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import Literal

from PIL import Image

from decks.pdf.fonts import Font, font_for, main_font
from shop.brand import current_brand

PAPERS = ("a4", "letter")
MIN_FONT_SIZE = 4.5
POINT = 25.4 / 72
#: What the standard fonts hold. They need no embedding, so most lists print at once.
_STANDARD = "cp1252"


@dataclass(frozen=True)
class TextStyle:
    #: In points.
    size: float = 10
    family: str = "Helvetica"
    emphasis: Literal["", "B", "I"] = ""


class PdfWriter:
    def __init__(self, title: str, paper: str) -> None:
        # It is large, and most web processes never make a PDF.
        from fpdf import FPDF, ViewerPreferences

        self.canvas = FPDF(format=paper)
        self.canvas.core_fonts_encoding = _STANDARD
        self.canvas.c_margin = 0
        self.canvas.set_auto_page_break(False)
        self.canvas.set_title(title)
        self.canvas.set_creator("Mythhall")
        self.canvas.viewer_preferences = ViewerPreferences(print_scaling="None")
        self.width, self.height = self.canvas.w, self.canvas.h
        self._families: dict[Font, str] = {}
        self._brand = current_brand()
        self._has_missing = False
        # A page of proxies repeats its cards, and a long text is tried in several sizes.
        self.measure, self.wrap = cache(self._measure), cache(self._wrap)

    def write(
        self, x: float, y: float, text: str, style: TextStyle, room: float = 0, align: float = 0
    ) -> None:
        """Write on the baseline `y`, shrunk to fit `room`. `align` is 0 (left) to 1 (right)."""
        if not (width := self.measure(text, style)):
            return
        scale = min(1, room / width) if room else 1
        drawn = self._choose_font(text, style)
        self._has_missing |= drawn.count("[U+") > text.count("[U+")
        self.canvas.set_font_size(style.size * scale)
        # Only a cell is shaped. One of no height has its baseline this far below it.
        self.canvas.x, self.canvas.y = x - width * scale * align, y - 0.3 * self.canvas.font_size
        self.canvas.cell(h=0, text=drawn)

    def letterhead(self, right: float, y: float, height: float, room: float) -> None:
        """Draw the shop's name and logo, if it has any, to end at `right` and stand on `y`."""
        if logo := self._brand.logo_file:
            with Image.open(logo) as image:
                width = height * min(image.width / image.height, 3)
            self.canvas.image(
                logo, right - width, y - height, width, height, keep_aspect_ratio=True
            )
            right, room = right - width - height / 4, room - width - height / 4
        style = TextStyle(min(13, 0.8 * height / POINT), "Times", "B")
        self.canvas.set_text_color(self._brand.palette.on_light)
        self.write(right, y - height / 2 + style.size * POINT / 3, self._brand.name, style, room, 1)
        self.canvas.set_text_color(0)

    def end_page(self) -> None:
        if self._has_missing:
            note = "[U+...] is the Unicode number of a character that the hall could not draw."
            self.write(self.width / 2, self.height - 4, note, TextStyle(7), align=0.5)
        self._has_missing = False

    def finish(self) -> bytes:
        return bytes(self.canvas.output())

    def _measure(self, text: str, style: TextStyle) -> float:
        return self.canvas.get_string_width(self._choose_font(text, style))

    def _wrap(self, text: str, style: TextStyle, room: float) -> list[str]:
        """Wrap at spaces, and split a word only if it is wider than a line."""
        lines = []
        for paragraph in text.splitlines():
            line, used = "", 0.0
            for word in paragraph.split():
                too_wide = self.measure(word, style) > room
                for piece in [f" {word[0]}", *word[1:]] if too_wide else [f" {word}"]:
                    width = self.measure(piece, style)
                    if line and used + width > room:
                        lines.append(line.strip())
                        line, used = "", 0.0
                    line, used = line + piece, used + width
            lines.append(line.strip())
        return lines

    def _choose_font(self, text: str, style: TextStyle) -> str:
        """Set fonts that can draw the text. Return it, with the number of what none can draw."""
        if text.encode(_STANDARD, "ignore").decode(_STANDARD) == text:
            self.canvas.set_text_shaping(False)
            self.canvas.set_font(style.family, style.emphasis, style.size)
            return text
        self.canvas.set_font(self._family(main_font()), "", style.size)
        drawn = "".join(map(self._drawable, text))
        self.canvas.set_text_shaping(True)
        return drawn

    def _drawable(self, character: str) -> str:
        if font := font_for(character):
            self._family(font)
            return character
        is_invisible = unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
        return "" if is_invisible else f"[U+{ord(character):04X}]"

    def _family(self, font: Font) -> str:
        if font not in self._families:
            self._families[font] = f"font{len(self._families)}"
            self.canvas.add_font(self._families[font], "", font[0], collection_font_number=font[1])
            self.canvas.set_fallback_fonts(list(self._families.values()))
        return self._families[font]
