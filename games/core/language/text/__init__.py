"""Reads English card text into programs, and prints programs back as English."""

from games.core.language.text.known import KnownWords, kinds_in, singular
from games.core.language.text.language import Language, Reading
from games.core.language.text.unread import Cause, NotUnderstood, Unread

__all__ = [
    "Cause",
    "KnownWords",
    "Language",
    "NotUnderstood",
    "Reading",
    "Unread",
    "kinds_in",
    "singular",
]
