"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

_LOOKALIKES = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′`´", "'") | dict.fromkeys("“”„″", '"') | dict.fromkeys("‐‑‒–—−", "-")
)
# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i"})
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))


def clean_text(text: str) -> str:
    """`text` for storing and showing: composed, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def replace_bad_bytes(argument: str) -> str:
    """A file's name or an argument, with a mark for each byte that was not UTF-8."""
    return re.sub(r"[\ud800-\udfff]", "\ufffd", argument)


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    """The key under which names match: blind to case, spacing, accents and kinds of apostrophe."""
    if not name.isascii():
        name = unicodedata.normalize("NFKD", clean_text(name).translate(_LOOKALIKES).casefold())
        # Only the accents of European scripts go: in kana or Devanagari a mark is another letter.
        name = "".join(c for c in name if not "\u0300" <= c <= "\u036f").translate(_PLAIN)
    return " ".join(name.lower().replace("`", "'").split())


def similar_names(name: str, names: Iterable[str], limit: int = 3) -> list[str]:
    """The names that `name` may be a slip for, the likeliest first."""
    found = process.extract(
        name, list(names), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=72, limit=limit
    )
    return [match for match, _, _ in found]


def did_you_mean(suggestions: Iterable[str]) -> str:
    """A sentence to follow a refusal, with its leading space, or nothing."""
    quoted = " or ".join(f'"{name}"' for name in suggestions)
    return f" Did you mean {quoted}?" if quoted else ""
