"""Names the next event after the last one."""

import re

_NUMBER = re.compile(r"(\b(?:week|night|day|stage|no\.) ?|#)([0-9]{1,3})\b", re.IGNORECASE)


def name_after(name: str, steps: int) -> str:
    """Count on a number such as "week 3" or "#3". Any other, as in "Top 8", is left alone."""
    counted = _NUMBER.sub(lambda at: f"{at[1]}{int(at[2]) + steps:0{len(at[2])}}", name, count=1)
    return counted[:100]


def without_number(name: str) -> str:
    """Return what a series of such events might be called."""
    return " ".join(_NUMBER.sub("", name, count=1).split()).strip(" ,:–-") or name
