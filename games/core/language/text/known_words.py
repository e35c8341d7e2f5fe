"""The words that come from the hall's cards, and not from the grammar."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from files.names import normalize_name

_IRREGULAR = {"succubi": "succubus", "incubi": "incubus", "magi": "mage", "zombies": "zombie"}
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ves", "f"), ("men", "man"), ("i", "us"))


def _no_card(phrase: str) -> str | None:
    return None


@dataclass(frozen=True, eq=False)
class KnownWords:
    """Readings are cached by its kinds and by which function `name_of` is.

    So when the hall's cards change, make a new one with a new function.
    """

    #: The species and classes that some card has: folded, and in the singular.
    kinds: frozenset[str] = frozenset()
    #: Gives the exact name of the card that a phrase means, if the hall knows one.
    name_of: Callable[[str], str | None] = _no_card

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, KnownWords):
            return NotImplemented
        return self.name_of is other.name_of and self.kinds == other.kinds

    def __hash__(self) -> int:
        return hash((self.kinds, id(self.name_of)))


def kinds_in(cell: str) -> tuple[str, ...]:
    """The kinds in "Vampire Mage", "Soldier's or Archer's" or "Beast, Dragon"."""
    words = re.findall(r"\w[\w-]*", re.sub(r"'s\b", "", normalize_name(cell)))
    return tuple(singular(word) for word in words if word not in ("or", "and", "any", "none"))


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    return re.sub(r"(?<![sui])s$", "", re.sub("ies$", "y", re.sub("lves$", "lf", word)))


def possible_singulars(word: str) -> tuple[str, ...]:
    """The word itself, and then whatever it may be the plural of."""
    stems = [word.removesuffix(end) + stem for end, stem in _PLURAL_ENDINGS if word.endswith(end)]
    return tuple(dict.fromkeys([word, singular(word), *stems]))


def plural(noun: str) -> str:
    return re.sub(r"(?<![aeiou])y$", "ie", noun) + "s"
