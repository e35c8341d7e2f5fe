"""The zones, values and moves of a MON position.

The dice pile is four shared zones. Dice are drawn from the face-down `pile` and from the `undead`
that lie face up in it. Cards put below them since the last shuffle are in `under`, or in `fallen`
if they are undead. An undead that has been played is in `gone`. A seat has its `hand`, its
character in `battle`, that character's `die`, and its `weary` characters.
"""

from typing import Final, Literal, TypeAlias, TypedDict

from games.core import pieces, state
from games.core.moves import GameMove, MovePhrase
from games.mon.cards import MonCard

HAND = 5

Phase: TypeAlias = Literal["attack", "defend", "roll"]
ATTACK: Final = "attack"
DEFEND: Final = "defend"
#: Only a physical table has this phase.
ROLL: Final = "roll"

Kind: TypeAlias = Literal["sword", "candle"]
SWORD: Final = "sword"
CANDLE: Final = "candle"

#: A character's name and strength, and its die card's name and die. Where an undead struck, there
#: is only the first.
Fighter: TypeAlias = tuple[str, int, str, int]
#: The kind, the seat that attacked, the seat that won, the attacker and the defender.
Battle: TypeAlias = tuple[Kind, int, int | None, Fighter, Fighter]


class GameValues(TypedDict, total=False):
    #: The battle, from 1.
    turn: int
    round: int
    phase: Phase
    #: None while a physical table plays rock-paper-scissors.
    attacker: int | None
    #: What the attacker has announced. Both are blank until the first attack.
    kind: Kind | Literal[""]
    silhouette: str
    #: In a dealt game, the id of the undead on top of the pile, if there is one.
    top: int | None
    #: The names of the undead in the armies. This is public, but as a value on the card it would
    #: give away which card is played face down.
    risen: tuple[str, ...]
    last: Battle | None


class SeatValues(TypedDict, total=False):
    army: int
    #: How much of `army` a judge has added.
    extra_army: int


class PieceValues(TypedDict, total=False):
    #: What a judge has added to a character in battle.
    bonus: int
    #: 1 for a die that was drawn from among the undead.
    undead: int


State: TypeAlias = state.State[MonCard, GameValues, SeatValues, PieceValues]
Player: TypeAlias = pieces.SeatState[MonCard, SeatValues, PieceValues]
Character: TypeAlias = pieces.Piece[MonCard, PieceValues]


class Attack(GameMove, frozen=True):
    kind: Kind
    card: MonCard

    def phrase(self) -> MovePhrase:
        return MovePhrase(ATTACK, (self.kind, self.card))


class Defend(GameMove, frozen=True):
    card: MonCard

    def phrase(self) -> MovePhrase:
        return MovePhrase(DEFEND, (self.card,))


class Roll(GameMove, frozen=True):
    """At a physical table, a player says which card they drew as their die."""

    card: MonCard

    def phrase(self) -> MovePhrase:
        return MovePhrase(ROLL, (self.card,))
