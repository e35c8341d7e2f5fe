"""What a kind of message looks like on the board. A kind names its motions as it is declared."""

from typing import Literal

from msgspec import Struct

Effect = Literal["play", "attack", "aim", "pulse", "label", "death", "turn", "call", "duel", "win"]
Tone = Literal["", "harm", "help"]
#: A part of a message: one of its two mentions, or a detail by its place.
Part = Literal["source", "target"] | int | None


class Motion(Struct, frozen=True):
    """Words are written as a kind's sentence is."""

    effect: Effect
    source: Part = None
    target: Part = None
    words: str = ""
    tone: Tone = ""
    #: The total that a label lies on, if its target is a seat. By default it is the first.
    total: str = ""
    #: The places of the details that a duel shows.
    numbers: tuple[int, ...] = ()


def play(card: Part = "target", at: Part = None) -> Motion:
    """A card is played. Its player's opponents get time to read it."""
    return Motion("play", card, at)


def label(words: str, tone: Tone = "", total: str = "", on: Part = "target") -> Motion:
    """A few words rise from a piece or a seat. They come from the source, if it is a card."""
    return Motion("label", "source" if on == "target" else None, on, words, tone, total)


def call(words: str) -> Motion:
    """A few words are shown across the board."""
    return Motion("call", words=words)


def duel(strengths: tuple[int, int], dice: tuple[int, int]) -> Motion:
    """The source and the target meet, each with a strength and a die. The higher sum wins."""
    return Motion("duel", "source", "target", numbers=(*strengths, *dice))


#: The source strikes the target.
ATTACK = Motion("attack", "source", "target")
#: The source points at the target, and what comes of it is still open.
AIM = Motion("aim", "source", "target")
#: The source lights up.
PULSE = Motion("pulse", "source")
DAMAGE = label("−{amount}", "harm")
HEALING = label("+{amount}", "help")
DEATH = Motion("death", target="target")
#: The source's turn begins.
TURN_BEGINS = Motion("turn", "source")
#: The source wins the cards that have just left the table, and the amount in points.
TRICK_WON = Motion("win", "source", words="{amount:+}")
