"""Measures a name, so that the stylesheet can size it to fit without breaking a word."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

#: The stylesheet has a rule for each width up to this. A longer name is cut off.
WIDEST = 14
#: A name that fits two lines of this width never takes a third.
_COMFORTABLE = 6

#: Widths in ems, a little above those of the common bold sans-serif fonts.
_WIDTHS = {
    letter: width
    for letters, width in [
        (" ijlI.,'’:;!", 0.3),
        ("ft-()", 0.41),
        ("r", 0.45),
        ("csz", 0.53),
        ("aekvxy0123456789", 0.59),
        ("w", 0.85),
        ("mMW", 0.97),
    ]
    for letter in letters
}
#: A line may end after a space or a hyphen, and between any two Chinese or Japanese characters.
_PART = re.compile(r"[\u2e80-\u9fff]|[^\s\u2e80-\u9fff-]+-*\s*|[\s-]+")


class NameFit(NamedTuple):
    #: The width of the longest line, in half ems.
    width: int
    lines: int


@lru_cache(maxsize=4096)
def fit_name(name: str) -> tuple[NameFit, NameFit]:
    """Return the best fit for a narrow piece, and for a low one. The stylesheet picks."""
    parts = _PART.findall(name)
    low = _narrowest(parts, 2)
    return _narrowest(parts, 3) if low.width > 2 * _COMFORTABLE else low, low


def _narrowest(parts: list[str], most_lines: int) -> NameFit:
    for width in range(6, 2 * WIDEST):
        if (lines := _count_lines(parts, width / 2)) <= most_lines:
            return NameFit(width, int(lines))
    return NameFit(2 * WIDEST, 3)


def _count_lines(parts: list[str], width: float) -> float:
    lines, line = 1, ""
    for part in parts:
        if _measure(part) > width:
            return math.inf
        if _measure(line + part) > width:
            lines, line = lines + 1, ""
        line += part
    return lines


def _measure(text: str) -> float:
    return sum(map(_letter_width, unicodedata.normalize("NFD", text.rstrip())))


def _letter_width(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return (0.75 if letter.isupper() else 0.64) + 0.08 * (not letter.isascii())
