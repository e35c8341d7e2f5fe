"""Finds a font for each character.

Every PDF reader has the standard fonts, but they hold only Western European letters. Any other
character is drawn in the first of this machine's fonts that has it, which is then embedded.
"""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from threading import Lock

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

_SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    os.path.expandvars("$WINDIR/Fonts"),
)
#: Fonts with TrueType outlines that cover much: alphabets first, then Chinese, Japanese and Korean.
_SYSTEM_FONTS = (
    "dejavusans", "notosans-regular", "liberationsans-regular", "arial", "segoeui",
    "arial unicode", "droidsansfallbackfull", "wqy-microhei", "wqy-zenhei", "ipag", "nanumgothic",
    "msyh", "msgothic", "malgun", "seguisym",
)  # fmt: skip
#: From Hebrew to Khmer, most scripts run right to left or join and reorder their letters. Drawn one
#: by one, they would spell something else.
_NEEDS_SHAPING = (range(0x0590, 0x10A0), range(0x1780, 0x18B0), range(0xFB1D, 0xFF00))
_loading = Lock()


@cache
def system_fonts() -> tuple[Path, ...]:
    found = {path.stem.lower(): path for folder in _SYSTEM_FOLDERS for path in fonts_in(folder)}
    return tuple(found[name] for name in _SYSTEM_FONTS if name in found)


def fonts_in(folder: Path | str) -> list[Path]:
    return sorted(Path(folder).rglob("*.[tT][tT][fFcC]"))


def font_for(character: str, standard: str, paths: Sequence[Path]) -> str | None:
    """Return the name of a font that can draw the character correctly, or None."""
    if character.encode("cp1252", "ignore"):
        return standard
    point = ord(character)
    if any(point in block for block in _NEEDS_SHAPING) or unicodedata.category(character)[0] == "C":
        return None
    # Text maps in reportlab's PDFs stop at U+FFFF.
    fonts = _loaded(paths) if point <= 0xFFFF else ()
    return next((font.fontName for font in fonts if font.face.charToGlyph.get(point)), None)


def _loaded(paths: Sequence[Path]) -> Iterator[TTFont]:
    for path in paths:
        with _loading:
            font = _load(path)
        if font:
            yield font


@cache
def _load(path: Path) -> TTFont | None:
    try:
        font = TTFont(str(path), str(path))
    except Exception:  # A broken font, or one with PostScript outlines, fails in many ways.
        return None
    pdfmetrics.registerFont(font)
    return font
