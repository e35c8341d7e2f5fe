"""The three ways in which a move is refused."""

from enum import StrEnum
from typing import ClassVar


class RuleSource(StrEnum):
    """Whose rule it is."""

    PUBLISHER = "publisher"
    RULING = "ruling"


class Refusal(Exception):
    kind: ClassVar[str]

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class UnreadableMove(Refusal):
    """The line is not a move of this game."""

    kind = "unreadable"


class UnknownCard(UnreadableMove):
    """The line names a card that nobody has described. `define` lets the game go on."""

    def __init__(self, message: str, name: str) -> None:
        super().__init__(message)
        self.name = name


class AmbiguousMove(Refusal):
    """The line could be several legal moves."""

    kind = "ambiguous"


class IllegalMove(Refusal):
    """The move is against the rules. `sample` says that the verdict rests on a sample card."""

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
