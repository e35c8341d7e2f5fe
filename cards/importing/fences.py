import re

_FENCE = re.compile(r"^[ \t]*```\w* *$", re.MULTILINE)


def strip_code_fences(text: str) -> str:
    """Blank the lines of backticks that a chat or a forum puts around copied text."""
    return _FENCE.sub("", text)
