"""Whole numbers as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

# "1.000" is left out: it is one in some countries and a thousand in others.
_WHOLE = re.compile(r"'?([+-]?) ?([0-9]{1,9})(?:[.,](?!000$)0+)?")
# This is how a column formatted as "scientific" is saved. A typed "4e2" is more likely a typo.
_SCIENTIFIC = re.compile(r"-?[0-9](\.[0-9]{1,15})?[Ee]\+0[0-2]")


def parse_integer(text: str) -> int | None:
    """Return the value of "4", " 4.0 " or "+4", or None if it is not clearly a whole number."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
    if _SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text).normalize():f}"
    match = _WHOLE.fullmatch(text)
    return int(match[1] + match[2]) if match else None
