"""Mythrel's names for the parts of a position, and its moves.

The game's values are `turn` (0 during the mulligans), `active`, and `quiet` until the turn's first
move. A seat has `life`, `mana`, `max_mana`, `decided` (on its opening hand), `decked_out`, and
`out` once it has conceded and sits idle. A creature has `attack`, `defense`, `damage`, a flag for
each keyword, and these:

- `asleep`, until its controller's next turn;
- `attacked`, during the turn in which it did;
- `poisoned`;
- `frozen` until its controller's next turn begins, and `thawing` during that turn.
"""

from typing import TypeAlias

from games.core import pieces, state
from games.core.moves import Move, Phrase
from games.mythrel.cards import MythrelCard

State: TypeAlias = state.State[MythrelCard]
Player: TypeAlias = pieces.Seat[MythrelCard]
Creature: TypeAlias = pieces.Piece[MythrelCard]
Target: TypeAlias = Player | Creature

STARTING_LIFE = 35
MAX_MANA = 10
MAX_CREATURES = 6


class Play(Move, frozen=True, gc=False):
    card: MythrelCard
    target: Target | None = None

    def phrase(self) -> Phrase:
        return Phrase("play", (self.card,), self.target)


class Attack(Move, frozen=True, gc=False):
    attacker: Creature
    target: Target

    def phrase(self) -> Phrase:
        return Phrase("attack", (self.attacker,), self.target)


def creatures(player: Player) -> list[Creature]:
    return player.zones["field"].pieces


def all_creatures(state: State) -> list[Creature]:
    return creatures(state.seats[0]) + creatures(state.seats[1])


def opponent_of(state: State, player: Player) -> Player:
    return state.seats[1 - player.id]


def name_of(target: Target) -> str:
    return target.name if isinstance(target, pieces.Seat) else target.card.name
