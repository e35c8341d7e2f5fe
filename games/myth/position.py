"""MYTH's names for the parts of a position, and its moves.

The game's values:

- `turn`: the round, from 1;
- `phase`: `opening` (Yahweh's moment), `placing`, or `closing` (the other leaders');
- `waiting`: the seats that have yet to act in this phase, in order;
- `invoked`: the seats whose leaders have acted in this round, and `swapped` if Yahweh has;
- `pantheons` and `leaders`: each seat's, by name, or "" until its first card shows them;
- `rounds`: for each round that is over, each team's (attack, defense, health) at its end.

A seat has its team's `health`, `attack` and `defense`, what a judge has added to this round's as
`extra_attack` and `extra_defense`, and `used`, the round in which its leader acted. A placed card
that does not count as printed has the `attack` and `defense` that it gives, the
`modifier` that led to them, its `kind`, `doubled`, and a judge's `extra` and `hybrid`.
"""

from typing import Final, TypeAlias

from games.core import pieces, state
from games.core.moves import Aside, Move, Phrase
from games.myth.cards import MythCard

State: TypeAlias = state.State[MythCard]
Player: TypeAlias = pieces.Seat[MythCard]
Character: TypeAlias = pieces.Piece[MythCard]

STARTING_HEALTH = 80
ROUNDS = 4
HOLDER_SLOTS = 3

OPENING: Final = "opening"
PLACING: Final = "placing"
CLOSING: Final = "closing"


class Place(Move, frozen=True, gc=False):
    card: MythCard
    drawn_back: MythCard | None = None

    def phrase(self) -> Phrase:
        return Phrase("play", (self.card,), self.drawn_back)


class Invoke(Move, frozen=True, gc=False):
    leader: MythCard
    target: Character | None = None
    sacrifice: Character | None = None

    def phrase(self) -> Phrase:
        price = (Aside("with"), self.sacrifice) if self.sacrifice else ()
        return Phrase("invoke", (self.leader, *price), self.target)


def placed(state: State) -> tuple[list[Character], list[Character]]:
    """The cards in play, for each team."""
    teams: tuple[list[Character], list[Character]] = ([], [])
    for player in state.seats:
        teams[player.team].extend(player.zones["holder"].pieces)
    return teams
