"""Reads and writes a prize table, which has a line for each place or run of places."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.core.exceptions import ValidationError

from files.names import clean_text
from tournaments.models.events import MAX_ENTRIES

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_WORDS = {"winner": 1, "champion": 1, "runner-up": 2, "runner up": 2} | {
    word: place for place, word in enumerate(_ORDINALS, 1)
}
_ORDINAL = rf"\d{{1,9}}(?:st|nd|rd|th)|{'|'.join(map(re.escape, _WORDS))}"
_PLACE = rf"{_ORDINAL}|\#?\d{{1,9}}"
_FILLER = r"(?:\splaces?)?(?:\s(?:prizes?|players|finishers|winner)(?!\s\w))?"
_TO, _AND = r"\s?(?:to|through|thru)\s", r"\s?(?:and|or|&)\s?"
_LINE = re.compile(
    rf"""[^\w$€£¥]*
    (?! \d+(?:[.,]\d|\s(?!place|{_TO}|{_AND}\d)[^\W\d]) )  # "10 packs" names no place.
    (?P<top>top\s?)? (?P<first>{_PLACE}) {_FILLER}
    (?: (?P<joint>
          {_TO} | {_AND}
          # The 5 is a place in "3-5 a pack", and part of the prize in "3rd-5 packs".
        | (?(top)(?!)|(?<=\d)) [-–—/~]
          # It is a place in "3 - 5: a pack" too, and part of the prize in "3 - 5 packs".
        | \s?[-–—/~,]\s? (?= (?:{_ORDINAL})\b | \d+ (?:\splace|\s?[:=]|\s[-–—]\s|\s[\d$€£¥]) )
        ) (?P<last>{_PLACE}) {_FILLER}
    )?
    \** [\s:.,;)=–—-]+ (?P<prize>[^\s:].*)""",
    re.IGNORECASE | re.VERBOSE,
)
_TO_THE_LAST = re.compile(
    r"""\W*
    (?: (?P<first>[1-9]\d{0,2})(?:st|nd|rd|th)?\+ | everyone(?P<others>\selse)? | participation )
    (?:\sprizes?)? \**\s?[:=–—-] [\s*]* (?P<prize>\S.*)""",
    re.IGNORECASE | re.VERBOSE,
)
_ANOTHER_PLACE = re.compile(rf"(?i)\b(?:{_ORDINAL}|top\s?\d+){_FILLER}(?:\s?[:=]|\s[-–—]\s)")
_SPACED_DASH, _WORD = re.compile(r"\s[-–—]\s"), re.compile(r"(?i)\s(?!place)[^\W\d]")


class Prize(NamedTuple):
    first: int
    last: int
    what: str

    @property
    def places(self) -> str:
        if self.last == MAX_ENTRIES:
            return "Everyone" if self.first == 1 else f"From {ordinal(self.first)}"
        return "–".join(str(ordinal(place)) for place in sorted({self.first, self.last}))


def read_prizes(text: str) -> list[Prize]:
    """Read lines such as "1st: a box", "3-4 a pack" or "Top 8: a promo"."""
    prizes: list[Prize] = []
    for number, typed in enumerate(text.splitlines(), 1):
        # A tab parts a spreadsheet's cells, and `clean_text` would make it a space.
        line = clean_text(typed.strip().replace("\t", ": ", 1))
        if any(map(str.isalnum, line)) and (prizes or not _is_heading(line)):
            ends = [prize.last for prize in prizes if prize.last < MAX_ENTRIES]
            prizes.append(_read_line(line, number, ends[-1] if ends else 0))
    return sorted(prizes, key=lambda prize: (prize.last, -prize.first))


def write_prizes(prizes: Iterable[Prize]) -> str:
    return "\n".join(f"{_write_places(first, last)}: {what}" for first, last, what in prizes)


def _write_places(first: int, last: int) -> str:
    if last == MAX_ENTRIES and first < 1000:
        return "Everyone" if first == 1 else f"{first}+"
    return str(first) if first == last else f"{first}-{last}"


def prize_for(prizes: Iterable[Prize], place: int) -> str:
    """Return all that this place wins. Lines may overlap, and then they add up."""
    return " + ".join(prize.what for prize in prizes if prize.first <= place <= prize.last)


def _is_heading(line: str) -> bool:
    return bool(re.fullmatch(r"(?i)\W*((place|rank|position)s?\W+)?prizes?\W*", line))


def _read_line(line: str, number: int, last_so_far: int) -> Prize:
    if rest := _TO_THE_LAST.fullmatch(line):
        first = last_so_far + 1 if rest["others"] else int(rest["first"] or 1)
        return Prize(first, MAX_ENTRIES, rest["prize"])
    found, where = _LINE.fullmatch(line), f'Line {number}, "{line[:40]}"'
    if found is None or not any(map(str.isalnum, found["prize"])):
        raise ValidationError(f'{where}, needs a place and then its prize, as in "1: a box".')
    first, last = _place(found["first"]), _place(found["last"] or found["first"])
    if found["top"] and not found["last"]:
        # Under the lines for the first two, "Top 4" means third and fourth.
        first = last_so_far + 1 if last_so_far < last else 1
    if _SPACED_DASH.fullmatch(found["joint"] or "") and _WORD.match(line, found.end("last")):
        # "1st - 25th anniversary tin" may be one place or twenty-five.
        raise ValidationError(f'{where}: put a colon before the prize, as in "5th - 8th: a pack".')
    skips = last > first + 1 and re.fullmatch(rf"(?i){_AND}|\s?,\s?", found["joint"] or "")
    if skips or _ANOTHER_PLACE.search(found["prize"]):
        raise ValidationError(f'{where}: give each place, or run such as "5-8", a line of its own.')
    if not 1 <= first <= last <= MAX_ENTRIES:
        raise ValidationError(f"{where}: give places from 1 to {MAX_ENTRIES:,}, the best first.")
    return Prize(first, last, found["prize"])


def _place(text: str) -> int:
    return _WORDS.get(text.casefold()) or int("".join(filter(str.isdecimal, text)) or 0)
