"""What is said of a sentence that the reader leaves to the players."""

from enum import StrEnum

from msgspec import Struct


class Cause(StrEnum):
    """The values are stored with cards."""

    WORD = "word"
    KIND = "kind"
    CARD = "card"
    WORDING = "wording"
    BRACKET = "bracket"
    UNCLEAR = "unclear"
    DEPENDS = "depends"
    GAME = "game"
    HIDDEN = "hidden"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Cause.WORD: "Unknown word",
    Cause.KIND: "Unknown species or class",
    Cause.CARD: "Unknown card",
    Cause.WORDING: "Wording not understood",
    Cause.BRACKET: "A bracket that may be a rule",
    Cause.UNCLEAR: "Could mean more than one thing",
    Cause.DEPENDS: "Goes with a manual sentence",
    Cause.GAME: "This game cannot do it",
    Cause.HIDDEN: "Needs a hidden card",
}


class Unread(Struct, frozen=True):
    #: As printed.
    sentence: str
    #: Where reading stopped, as printed. Blank if the sentence ended early or makes no sense.
    word: str
    cause: Cause
    #: One plain sentence for the editor.
    message: str


class NotUnderstood(ValueError):
    """The words are not a program, or make no sense as one."""

    def __init__(self, message: str, cause: Cause = Cause.WORDING, word: str = "") -> None:
        super().__init__(message)
        self.cause = cause
        self.word = word


def unclear(message: str) -> NotUnderstood:
    return NotUnderstood(message, Cause.UNCLEAR)


def impossible(message: str) -> NotUnderstood:
    return NotUnderstood(message, Cause.GAME)


class NotThisWay(NotUnderstood):
    """The sentence is of another sort, whose own fault says more."""
