"""The three ways in which a move is refused: unreadable, ambiguous and illegal."""

from enum import StrEnum
from typing import ClassVar


class RuleSource(StrEnum):
    """Where a rule comes from: the publisher's rulebook, or our own ruling."""

    PUBLISHER = "publisher"
    RULING = "ruling"


class MoveRefusal(Exception):
    kind: ClassVar[str]

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class UnreadableMove(MoveRefusal):
    """The line is not a move of this game."""

    kind = "unreadable"


class UnknownCard(UnreadableMove):
    """The line names a card that the hall lacks. A `define` line lets the game go on."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


class AmbiguousMove(MoveRefusal):
    """The line could mean more than one legal move."""

    kind = "ambiguous"


class IllegalMove(MoveRefusal):
    """The move is against the rules. `sample` says that the verdict depends on a sample card."""

    kind = "illegal"

    def __init__(
        self,
        message: str,
        rule: str,
        source: RuleSource = RuleSource.PUBLISHER,
        *,
        sample: bool = False,
    ) -> None:
        super().__init__(message)
        self.rule = rule
        self.source = source
        self.sample = sample
