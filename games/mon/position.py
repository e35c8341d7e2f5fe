"""MON's names for the parts of a position, and its moves.

The dice pile is four shared zones. What can be drawn in this round is the face-down `pile` and the
`undead` who lie face up in it. What has gone below them since the last shuffle is `under`, or
`fallen` if it is undead. An undead that has been played is `gone`. A seat has its `hand`, the
character in `battle`, that character's `die`, and the `weary`.

The game's values:

- `turn`: the battle, from 1, and `round`;
- `phase`: `attack`, `defend`, or at a physical table `roll`;
- `attacker`: None while a physical table plays rock-paper-scissors;
- `kind` and `silhouette`: what the attacker has announced;
- `top`: in a dealt game, the id of the undead on top of the pile, if there is one;
- `risen`: the names of the undead in the armies. Everyone saw them won, but as a value of the card
  it would show which card is being played face down;
- `last`: the last battle: its kind, who attacked, who won, and for each seat the character's name,
  its strength, the die card's name and its die.

A seat has its `army`, of which `extra_army` is a judge's doing. A card in battle may have a judge's
`bonus`.
"""

from typing import Final, TypeAlias

from games.core import pieces, state
from games.core.moves import Move, Phrase
from games.mon.cards import MonCard

State: TypeAlias = state.State[MonCard]
Player: TypeAlias = pieces.Seat[MonCard]
Character: TypeAlias = pieces.Piece[MonCard]

HAND = 5

ATTACK: Final = "attack"
DEFEND: Final = "defend"
ROLL: Final = "roll"

SWORD: Final = "sword"
CANDLE: Final = "candle"
KINDS = (SWORD, CANDLE)


class Attack(Move, frozen=True, gc=False):
    kind: str
    card: MonCard

    def phrase(self) -> Phrase:
        return Phrase(ATTACK, (self.kind, self.card))


class Defend(Move, frozen=True, gc=False):
    card: MonCard

    def phrase(self) -> Phrase:
        return Phrase(DEFEND, (self.card,))


class Roll(Move, frozen=True, gc=False):
    """At a physical table, a player says which card they drew as their die."""

    card: MonCard

    def phrase(self) -> Phrase:
        return Phrase(ROLL, (self.card,))
