"""A game's guided first game, as data: a set deal, both players' moves, and the coach's words.

Moves are in notation, without the name before the colon. The seats are called You and Bot.
"""

from dataclasses import dataclass
from typing import TypeAlias

LEARNER, BOT = 0, 1
SEAT_NAMES = ("You", "Bot")


@dataclass(frozen=True)
class Say:
    """The coach explains something, and waits for "Next"."""

    text: str
    #: What to look at: a card by its name, or a total or a zone, as in `Bot/life` and `You/hand`.
    look_at: tuple[str, ...] = ()


@dataclass(frozen=True)
class Do:
    """The coach asks for a move, and says why."""

    move: str
    text: str


@dataclass(frozen=True)
class BotDoes:
    move: str


@dataclass(frozen=True)
class Picture:
    """The position here is drawn on the rules page, in place of `<!-- board: KEY -->`."""

    key: str
    caption: str


Step: TypeAlias = Say | Do | BotDoes | Picture


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """It is dealt from the game's own sample cards, whatever the hall has done to its copies."""

    seed: str
    #: The learner's deck and the bot's, in a game whose players bring decks.
    decks: tuple[tuple[str, ...], ...] = ()
    #: In a game with one deck for all, a shorter one than usual.
    shared_deck: tuple[str, ...] | None = None
    #: The learner has the first seat, and the last move wins the game for them.
    steps: tuple[Step, ...]
    last_words: str
