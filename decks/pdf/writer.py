"""Writes users' text on a PDF page as plain text, in any script that a font can be found for."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from decks.pdf.fonts import font_for

PAPERS = {"a4": A4, "letter": LETTER}
MIN_FONT_SIZE = 4.5


@dataclass(frozen=True)
class TextStyle:
    size: float = 10
    font: str = "Helvetica"


class PdfWriter:
    def __init__(self, title: str, paper: str, fonts: Sequence[Path]) -> None:
        self._file = io.BytesIO()
        self._fonts = fonts
        self._font_of: dict[tuple[str, str], str | None] = {}
        self._missing = False
        self.width, self.height = PAPERS[paper]
        self.canvas = Canvas(self._file, pagesize=PAPERS[paper])
        self.canvas.setTitle(title)
        self.canvas.setCreator("Mythhall")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def write(
        self, x: float, y: float, text: str, style: TextStyle, room: float = 0, align: float = 0
    ) -> None:
        """Write a line, shrunk to fit `room`. `align` is 0 (left), 0.5 (centre) or 1 (right)."""
        width = self.measure(text, style)
        scale = min(1, room / width) if room and width else 1
        x -= width * scale * align
        for font, run in self._runs(text, style):
            self.canvas.setFont(font, style.size * scale)
            self.canvas.drawString(x, y, run)
            x += stringWidth(run, font, style.size * scale)

    def measure(self, text: str, style: TextStyle) -> float:
        return sum(stringWidth(run, font, style.size) for font, run in self._runs(text, style))

    def wrap(self, text: str, style: TextStyle, room: float) -> list[str]:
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

    def end_page(self) -> None:
        if self._missing:
            note = "[U+...] is the Unicode number of a character that the hall could not draw."
            self.canvas.setFillGray(0)
            self.write(self.width / 2, 4 * mm, note, TextStyle(7), align=0.5)
        self._missing = False
        self.canvas.showPage()

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    def _runs(self, text: str, style: TextStyle) -> list[tuple[str, str]]:
        if text.isascii():
            return [(style.font, text)]
        runs = []
        for font, characters in groupby(text, lambda character: self._font(character, style)):
            if font:
                runs.append((font, "".join(characters)))
            else:
                self._missing = True
                runs.append((style.font, "".join(f"[U+{ord(c):04X}]" for c in characters)))
        return runs

    def _font(self, character: str, style: TextStyle) -> str | None:
        key = (character, style.font)
        if key not in self._font_of:
            self._font_of[key] = font_for(character, style.font, self._fonts)
        return self._font_of[key]
