"""Reads the two lists of words that the art knows, and finds those words in a card's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from files.names import normalize_name
from games.core.language.text.known_words import possible_singulars

_ENDINGS = ("ing", "ed", "er", "en", "ish", "ic", "ous", "ful", "y")
#: The noun before one of these is what the card is: a Staff of Embers is a staff.
_LINK = re.compile(r",| (?:of|for|from|in|the|to) ")
_LONGEST_NAME = 120
_SHORTEST_PART = 3


@dataclass(frozen=True)
class Subject:
    section: str
    #: Empty if it may be of any colour.
    colours: tuple[str, ...]
    icons: tuple[str, ...]


@cache
def subjects() -> dict[str, Subject]:
    return {
        word: Subject(section, tuple(colours), tuple(icons))
        for section, (words, colours, icons) in read_lines("subjects.txt")
        for word in words
    }


@cache
def settings() -> dict[str, dict[str, list[str]]]:
    """Return, for each section, the names that each word calls for."""
    sections: dict[str, dict[str, list[str]]] = {}
    for section, (words, names) in read_lines("settings.txt"):
        sections.setdefault(section, {}).update(dict.fromkeys(words, names))
    return sections


def read_lines(file: str) -> Iterator[tuple[str, list[list[str]]]]:
    """Yield each line's section, and the words in each of its columns."""
    section = ""
    for line in Path(__file__).with_name(file).read_text("utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            yield section, [column.split() for column in line.split("|")]


def words_in(name: str) -> list[str]:
    """Return the name's words, its main noun first, each in the form that the lists have."""
    phrases = _LINK.split(normalize_name(name[:_LONGEST_NAME]))
    words = [word for each in phrases for word in reversed(re.findall("[a-z]{2,}", each))]
    return [part for word in words for part in _parts(word)]


def _parts(word: str) -> list[str]:
    """Return the word, or what it is made of: "frostwolves" gives "wolf" and "frost"."""
    if known := _known_form(word):
        return [known]
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    halves = [(_known_form(word[cut:]), _known_form(word[:cut])) for cut in cuts]
    if both := next(filter(all, halves), None):
        return list(both)
    # A short word turns up by chance: a servant is no ant.
    last = next((end for end, _ in halves if len(end) > _SHORTEST_PART), word)
    first = [start for _, start in halves if len(start) > _SHORTEST_PART]
    return [last, *first[-1:]]


def _known_form(word: str) -> str:
    known = _known_words()
    if word in known:
        return word
    forms = list(possible_singulars(word)) if word.endswith(("s", "men")) else []
    for ending in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > _SHORTEST_PART:
            forms += [stem, stem + "e"]
    return next((form for form in forms if form in known), "")


@cache
def _known_words() -> frozenset[str]:
    return frozenset(subjects()).union(*settings().values())
