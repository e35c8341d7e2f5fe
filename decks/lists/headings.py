import re
from collections.abc import Collection
from enum import Enum, auto

from rapidfuzz.distance import Indel

from files.names import normalize_name


class Section(Enum):
    MAIN = auto()
    SIDEBOARD = auto()
    #: Cards that are listed with a deck, and are no part of it.
    LEFT_OUT = auto()
    #: Facts about the deck, such as its name.
    ABOUT = auto()
    #: A group within the deck or the sideboard, such as its creatures.
    GROUP = auto()
    TOTAL = auto()


_SECTION_WORDS = {
    Section.MAIN: "deck decklist main maindeck mainboard library card cards cardname name",
    Section.SIDEBOARD: "sideboard side sidedeck sb",
    Section.LEFT_OUT: "maybeboard maybe considering tokens",
    Section.ABOUT: "about metadata",
    Section.TOTAL: "total totalcards cardstotal",
}
_WORDS = {word: part for part, words in _SECTION_WORDS.items() for word in words.split()}
_GROUPS = (
    "artifact", "character", "commander", "companion", "creature", "enchantment", "instant",
    "land", "leader", "other", "sorcery", "spell",
)  # fmt: skip
_COUNT = re.compile(r"\b\d+(?: cards\b)?|\{\w*\}")


class HeadingReader:
    def __init__(self, types: Collection[str]) -> None:
        singular = [_letters(word) for word in (*_GROUPS, *types)]
        plural = [f"{word[:-1]}ies" if word.endswith("y") else f"{word}s" for word in singular]
        self._words = dict.fromkeys(singular + plural, Section.GROUP) | _WORDS

    def part(self, text: str) -> Section | None:
        """Return the section for a heading such as `Sideboard:` or `Creatures (20)`, or None."""
        if re.fullmatch(r"\d+ cards", normalize_name(text)):
            return Section.TOTAL
        return self._words.get(_letters(_COUNT.sub("", normalize_name(text))))

    def group(self, text: str) -> Section:
        """Return the section for a custom heading, such as `Ramp:` or `Sideboard (vs aggro):`."""
        first = re.search(r"[^\W\d_]+", normalize_name(text))
        is_sideboard = first and Indel.distance(first[0], "sideboard") <= 2
        return Section.SIDEBOARD if is_sideboard else Section.GROUP


def _letters(text: str) -> str:
    return "".join(character for character in text if character.isalnum())
