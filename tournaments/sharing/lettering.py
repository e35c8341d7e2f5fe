"""Draws users' text on a picture, with the fonts and the shaper of the PDFs.

Pillow's own text has one font at a time, and joins or reverses letters only where the computer
happens to have FriBiDi.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz as hb
from PIL import Image

from decks.pdf.fonts import Font, font_for, main_font

#: Text that is too wide is made smaller, down to this share of its size, and then cut short.
_SMALLEST = 0.7


class _Glyph(NamedTuple):
    font: Any
    number: int
    #: In ems, from the start of the baseline.
    x: float
    y: float


class _Line(NamedTuple):
    glyphs: list[_Glyph]
    width: float


def write(
    picture: Image.Image,
    at: tuple[float, float],
    text: str,
    size: float,
    colour: str,
    *,
    room: float,
    align: float = 0,
) -> float:
    """Write on the baseline at `at`, and return the width. `align` is 0 (left) to 1 (right)."""
    line = _shape(text)
    while text and line.width * size * _SMALLEST > room:
        text = text[: min(len(text) - 1, int(len(text) * room / (line.width * size * _SMALLEST)))]
        line = _shape(f"{text.rstrip()}…")
    if not line.width:
        return 0
    size = min(size, room / line.width)
    left, raster = at[0] - align * line.width * size, hb.RasterDraw()
    for font, number, x, y in line.glyphs:
        scale = size / font.face.upem
        raster.transform = (scale, 0, 0, -scale, left + x * size, at[1] - y * size)
        raster.draw_glyph(font, number)
    drawn = raster.render()
    box = drawn.extents
    if box.width and box.height:
        mask = Image.frombytes("L", (box.width, box.height), drawn.buffer, "raw", "L", box.stride)
        picture.paste(colour, (box.x_origin, box.y_origin), mask)
    return line.width * size


def _shape(text: str) -> _Line:
    glyphs, width = [], 0.0
    for run, level, file in _runs_from_the_left(text):
        font, buffer = _open(file), hb.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if level % 2 else "ltr"
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        em = font.face.upem
        for glyph, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(_Glyph(font, glyph.codepoint, width + at.x_offset / em, at.y_offset / em))
            width += at.x_advance / em
    return _Line(glyphs, width)


def _runs_from_the_left(text: str) -> list[tuple[str, int, Font]]:
    """Order the runs by rule L2 of Unicode's bidirectional algorithm."""
    runs = list(_runs(text))
    for deepest in range(max((level for _, level, _ in runs), default=0), 0, -1):
        groups = groupby(runs, lambda run: run[1] >= deepest)  # noqa: B023
        runs = [run for turns, group in groups for run in list(group)[:: -1 if turns else 1]]
    return runs


def _runs(text: str) -> Iterator[tuple[str, int, Font]]:
    """Split text wherever its direction, its font or its script changes."""
    # It is large, and most web processes never draw a picture.
    from fpdf.bidi import BidiParagraph
    from fpdf.unicode_script import UnicodeScript, get_unicode_script

    letters, font, script = [], main_font(), UnicodeScript.COMMON
    paragraph = BidiParagraph(text, preserve_bn_chars=True)
    for each in paragraph.get_characters_with_embedding_level() if text else ():
        if unicodedata.category(each.character) not in ("Mn", "Cf"):
            font = font_for(each.character) or main_font()
        own = get_unicode_script(each.character)
        script = script if own in (UnicodeScript.COMMON, UnicodeScript.INHERITED) else own
        letters.append((each.character, each.embedding_level, font, script))
    for (level, font, _), run in groupby(letters, lambda letter: letter[1:]):
        yield "".join(letter[0] for letter in run), level, font


@cache
def _open(font: Font) -> Any:
    return hb.Font(hb.Face(hb.Blob.from_file_path(font[0]), font[1]))
