"""Whole numbers as people and spreadsheets write them."""

import re
import unicodedata

# "1.000" is left out: it is one in some countries and a thousand in others.
_WHOLE = re.compile(r"'?([+-]?) ?([0-9]{1,9})(?:[.,](?!000$)0+)?")


def whole_number(text: str) -> int | None:
    """The value of "4", " 4.0 " or "+4"; None for anything that is not plainly a whole number."""
    match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-").strip())
    return int(match[1] + match[2]) if match else None
