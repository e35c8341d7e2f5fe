"""Reads and writes a prize table, which has a line for each place or run of places."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.core.exceptions import ValidationError

from files.names import clean_text
from tournaments.models.events import MAX_ENTRIES

_WORDS = {"winner": 1, "champion": 1, "first": 1, "second": 2, "runner-up": 2, "third": 3}
_PLACE = rf"\#?\d{{1,9}}(?:st|nd|rd|th)?|{'|'.join(_WORDS)}"
_LINE = re.compile(
    rf"""[-*•\s]*
    (?! \d+(?:[.,]\d|\s(?!place|to\s|and\s)[^\W\d]) )  # "10 packs" names no place.
    (?: top\s?(?P<top>\d{{1,9}})
      | (?P<first>{_PLACE}) (?:
          (?: [-–—/] | \s?(?:to|and|&)\s ) (?P<last>{_PLACE})
          # In "1 - 5 packs" the 5 belongs to the prize, and in "3 - 4: a pack" the 4 is a place.
        | \s?[-–—]\s? (?P<spaced>{_PLACE}) (?=(?:\splaces?)?\s?:|(?<=st|nd|rd|th)\s)
      )? )
    (?:\splaces?)? [\s:.,;)=–—-]+ (?P<prize>[^\s:].*)""",
    re.IGNORECASE | re.VERBOSE,
)


class Prize(NamedTuple):
    first: int
    last: int
    what: str

    @property
    def places(self) -> str:
        return "–".join(str(ordinal(place)) for place in sorted({self.first, self.last}))


def read_prizes(text: str) -> list[Prize]:
    """Read lines such as "1st: a box", "3-4 a pack" or "Top 8: a promo"."""
    prizes: list[Prize] = []
    for number, typed in enumerate(text.splitlines(), 1):
        # A tab parts a spreadsheet's cells, and `clean_text` would make it a space.
        line = clean_text(typed.strip().replace("\t", ": ", 1))
        if any(map(str.isalnum, line)) and (prizes or not _is_heading(line)):
            prizes.append(_read_line(line, number, prizes[-1].last if prizes else 0))
    return sorted(prizes, key=lambda prize: (prize.last, -prize.first))


def write_prizes(prizes: Iterable[Prize]) -> str:
    return "\n".join(
        f"{first}: {what}" if first == last else f"{first}-{last}: {what}"
        for first, last, what in prizes
    )


def prize_for(prizes: Iterable[Prize], place: int) -> str:
    """Return all that this place wins. Lines may overlap, and then they add up."""
    return " + ".join(prize.what for prize in prizes if prize.first <= place <= prize.last)


def _is_heading(line: str) -> bool:
    return bool(re.fullmatch(r"(?i)\W*((place|rank|position)s?\W+)?prizes?\W*", line))


def _read_line(line: str, number: int, last_so_far: int) -> Prize:
    found = _LINE.fullmatch(line)
    if found is None or not any(map(str.isalnum, found["prize"])):
        raise ValidationError(
            f'Line {number}, "{line[:40]}", needs a place and then its prize, as in "1: a box".'
        )
    if found["top"]:
        # Under the lines for the first two, "Top 4" means third and fourth.
        last = int(found["top"])
        first = last_so_far + 1 if last_so_far < last else 1
    else:
        first = _place(found["first"])
        last = _place(found["last"] or found["spaced"] or found["first"])
    if not 1 <= first <= last <= MAX_ENTRIES:
        raise ValidationError(
            f'Line {number}, "{line[:40]}": give places from 1 to {MAX_ENTRIES:,}, the best first.'
        )
    return Prize(first, last, found["prize"])


def _place(text: str) -> int:
    return _WORDS.get(text.casefold()) or int("".join(filter(str.isdecimal, text)) or 0)
