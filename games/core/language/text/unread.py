"""The reasons why a sentence is not understood, and so is left to the players."""

from enum import StrEnum

from msgspec import Struct


class UnreadCause(StrEnum):
    """Why a sentence is manual. The values are stored with cards."""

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
    UnreadCause.WORD: "Unknown word",
    UnreadCause.KIND: "Unknown species or class",
    UnreadCause.CARD: "Unknown card",
    UnreadCause.WORDING: "Wording not understood",
    UnreadCause.BRACKET: "A bracket that may be a rule",
    UnreadCause.UNCLEAR: "Could mean more than one thing",
    UnreadCause.DEPENDS: "Goes with a manual sentence",
    UnreadCause.GAME: "This game cannot do it",
    UnreadCause.HIDDEN: "Needs a hidden card",
}


class UnreadSentence(Struct, frozen=True):
    #: As printed.
    sentence: str
    #: Where reading stopped, as printed. Blank if the sentence ended early or makes no sense.
    word: str
    cause: UnreadCause
    #: One plain sentence for the editor.
    message: str


class NotUnderstood(ValueError):
    """The words are not a program, or make no sense as one."""

    def __init__(
        self, message: str, cause: UnreadCause = UnreadCause.WORDING, word: str = ""
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.word = word


def unclear(message: str) -> NotUnderstood:
    return NotUnderstood(message, UnreadCause.UNCLEAR)


def impossible(message: str) -> NotUnderstood:
    return NotUnderstood(message, UnreadCause.GAME)


class WrongSentenceKind(NotUnderstood):
    """The sentence is of another kind, whose own error will be more helpful."""
