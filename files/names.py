"""Cleaning, comparing and suggesting names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

LOOKALIKES = (
    dict.fromkeys("‘’‚‛ʼ′`´", "'") | dict.fromkeys("“”„″", '"') | dict.fromkeys("‐‑‒–—−", "-")
)
# Letters that Unicode does not take apart into a base and an accent.
PLAIN_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"}
_DIRECTION_MARKS = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
INVISIBLE = f"\u00ad\u200b\u2060\ufeff{_DIRECTION_MARKS}"

_LOOKALIKES, _PLAIN = str.maketrans(LOOKALIKES), str.maketrans(PLAIN_LETTERS)
_INVISIBLE = str.maketrans("", "", INVISIBLE)


def clean_text(text: str) -> str:
    """Return text for storing: composed, with single spaces and no invisible characters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join(text.split())


def replace_bad_bytes(argument: str) -> str:
    """Replace each byte of a file name or argument that was not UTF-8 with "�"."""
    return re.sub(r"[\ud800-\udfff]", "\ufffd", argument)


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    """Return a key for comparing names that ignores case, spacing, accents and apostrophes."""
    if not name.isascii():
        name = unicodedata.normalize("NFKD", clean_text(name).translate(_LOOKALIKES).casefold())
        # Only European accents are removed. In kana or Devanagari, a mark makes another letter.
        name = "".join(c for c in name if not "\u0300" <= c <= "\u036f").translate(_PLAIN)
    return " ".join(name.lower().replace("`", "'").split())


@lru_cache(maxsize=4096)
def spelling_key(name: str) -> str:
    """Return a key like that of `normalize_name`, but with the accents: René may not be Rene."""
    return unicodedata.normalize("NFKC", clean_text(name).translate(_LOOKALIKES)).casefold()


def join_names(things: Iterable[object], most: int = 8) -> str:
    """Join names for a sentence: "Ana, Ben and Cleo". Semicolons part names that hold commas."""
    names = [str(thing) for thing in things]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    separator = "; " if any(", " in name for name in names) else ", "
    return " and ".join(filter(None, [separator.join(names[:-1]), *names[-1:]]))


def similar_names(name: str, names: Iterable[str], limit: int = 3) -> list[str]:
    """Return the names that `name` may be a misspelling of, the likeliest first."""
    found = process.extract(
        name, list(names), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=72, limit=limit
    )
    return [match for match, _, _ in found]


def did_you_mean(suggestions: Iterable[str]) -> str:
    """Return a sentence to append to an error message, or "" if there are no suggestions."""
    quoted = " or ".join(f'"{name}"' for name in suggestions)
    return f" Did you mean {quoted}?" if quoted else ""
