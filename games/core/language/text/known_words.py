"""The words that come from the hall's cards rather than from the grammar."""

import re
from collections.abc import Callable, Set
from dataclasses import dataclass

from files.names import normalize_name

_IRREGULAR = {"succubi": "succubus", "incubi": "incubus", "magi": "mage", "zombies": "zombie"}
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ves", "f"), ("men", "man"), ("i", "us"))


@dataclass(frozen=True, eq=False)
class KnownWords:
    """The species, classes and card names that a card's text may use.

    Readings are cached by `kinds` and by the identity of `name_of`, so when the hall's cards
    change, make a new instance with a new function.
    """

    #: The species and classes that some card has, normalized and in the singular.
    kinds: Set[str] = frozenset()
    #: Returns the exact name of the card that a phrase means, if the hall has one.
    name_of: Callable[[str], str | None] = lambda phrase: None
    #: The kinds that only the card being read has. They are apart, so that `kinds` is not copied.
    own_kinds: frozenset[str] = frozenset()

    def has_kind(self, word: str | None) -> bool:
        return word in self.kinds or word in self.own_kinds

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, KnownWords):
            return NotImplemented
        same_names = self.name_of is other.name_of
        return same_names and (self.own_kinds, self.kinds) == (other.own_kinds, other.kinds)

    def __hash__(self) -> int:
        return hash((len(self.kinds), self.own_kinds, id(self.name_of)))


def kinds_in(cell: str) -> tuple[str, ...]:
    """Return the kinds in a cell such as "Vampire Mage", "Soldier's or Archer's" or "Elf, Imp"."""
    words = re.findall(r"\w[\w-]*", re.sub(r"'s\b", "", normalize_name(cell)))
    return tuple(singular(word) for word in words if word not in ("or", "and", "any", "none"))


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    return re.sub(r"(?<![sui])s$", "", re.sub("ies$", "y", re.sub("lves$", "lf", word)))


def possible_singulars(word: str) -> tuple[str, ...]:
    """Return the word itself, and then every word that it may be the plural of."""
    stems = [word.removesuffix(end) + stem for end, stem in _PLURAL_ENDINGS if word.endswith(end)]
    return tuple(dict.fromkeys([word, singular(word), *stems]))


def plural(noun: str) -> str:
    return re.sub(r"(?<![aeiou])y$", "ie", noun) + "s"
