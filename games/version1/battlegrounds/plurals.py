"""Version 1's rule for the singular of a class."""

import re

_IRREGULAR = {"succubi": "succubus", "incubi": "incubus", "magi": "mage", "zombies": "zombie"}


def singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    return re.sub(r"(?<![sui])s$", "", re.sub("ies$", "y", re.sub("lves$", "lf", word)))
