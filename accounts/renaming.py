"""Replaces a player's name in stored sentences."""

import re
from collections.abc import Iterable


def replace_name(text: str, old: str, new: str, *, spare: Iterable[str] = ()) -> str:
    """Replace `old` where it is a whole word, except inside a name in `spare`, such as "Ana Li"."""
    spared = {name for name in spare if old in name}
    names = "|".join(map(re.escape, sorted({*spared, old}, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda m: m[0] if m[0] in spared else new, text)
