"""Writes text for Discord, in which what people typed stays plain text."""

import re
from collections.abc import Callable, Sequence

from files.names import clean_text

#: The longest message of an ordinary account, or of a webhook.
MAX_LENGTH = 2000

#: Discord takes a backslash before any punctuation as that mark itself. These can begin or end
#: emphasis, code, a spoiler, a quote, a heading, a list, a link, an emoji or a tag such as <#1>.
_MARKS = re.compile(r"[\\*_~`|<>#+\-.:/\[\]()]")


def escape(text: str) -> str:
    """Return text that shows as typed, on one line, and is no mention, link or markup."""
    # Mentions and invitations are found apart from the markup, so a backslash does not always stop
    # them. A full-width "@" is no mention, and a zero-width space breaks up an address.
    return _MARKS.sub(r"\\\g<0>", clean_text(text).replace("@", "＠").replace("/", "\u200b/"))


def length(text: str) -> int:
    """Count in UTF-16, in which an emoji is two. No way of counting gives more."""
    return len(text.encode("utf-16-le")) // 2


def fit_message(head: str, lines: Sequence[str], foot: Callable[[int], str]) -> str:
    """Return a message with as many whole lines as fit. `foot` is told how many that is."""
    shown, used = 0, length(head)
    for count, line in enumerate(lines, 1):
        used += 1 + length(line)
        if used + 1 + length(foot(count)) <= MAX_LENGTH:
            shown = count
    return "\n".join([head, *lines[:shown], foot(shown)]).strip()
