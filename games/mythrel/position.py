"""The values and moves of a Mythrel position. A flag is 1 or 0."""

from typing import Final, Literal, TypeAlias, TypedDict

from games.core import pieces, state
from games.core.effect_state import PieceRef, Reference
from games.core.moves import GameMove, MovePhrase
from games.mythrel.cards import MythrelCard

#: What happens next, once the pending triggers have run.
Continuation: TypeAlias = Literal["strike", "finish turn", "begin turn", "draw"]


class GameValues(TypedDict, total=False):
    #: 0 during the mulligans.
    turn: int
    active: int
    #: Nobody has played or attacked yet in this turn.
    quiet: int
    then: Continuation | None
    #: The attack that waits for its triggers.
    attack: tuple[PieceRef, Reference] | None
    #: The seat of a manual card that the last move played or took out of play.
    manual: int | None
    #: The seat that may yet apply a manual card, while somebody is about to lose.
    last_word: int | None


class PlayerValues(TypedDict, total=False):
    life: int
    mana: int
    max_mana: int
    #: The player has kept the opening hand or taken a mulligan.
    decided: int
    decked_out: int
    #: A card has said that this player loses.
    doomed: int
    #: The player has conceded, and sits idle.
    out: int
    shield: int
    limits: tuple[str, ...]
    mixed_deck: bool


class CreatureValues(TypedDict, total=False):
    attack: int
    defense: int
    damage: int
    blocker: int
    swift: int
    ward: int
    toxic: int
    frost: int
    limits: tuple[str, ...]
    #: The creature cannot attack until its controller's next turn.
    asleep: int
    #: The creature would be asleep, but was given Swift.
    roused: int
    attacked: int
    poisoned: int
    #: Set until the controller's next turn begins. During that turn the creature is `thawing`.
    frozen: int
    thawing: int
    #: Damage to be prevented in this turn.
    shield: int


State: TypeAlias = state.State[MythrelCard, GameValues, PlayerValues, CreatureValues]
Player: TypeAlias = pieces.SeatState[MythrelCard, PlayerValues, CreatureValues]
Creature: TypeAlias = pieces.Piece[MythrelCard, CreatureValues]
Target: TypeAlias = Player | Creature

STARTING_LIFE = 35
MAX_MANA = 10
MAX_CREATURES = 6
#: As a target, the creature that is being played.
ITSELF: Final = "itself"
Aim: TypeAlias = Target | Literal["itself"] | None


class Play(GameMove, frozen=True):
    card: MythrelCard
    target: Aim = None

    def phrase(self) -> MovePhrase:
        return MovePhrase("play", (self.card,), self.target)


class Attack(GameMove, frozen=True):
    attacker: Creature
    target: Target

    def phrase(self) -> MovePhrase:
        return MovePhrase("attack", (self.attacker,), self.target)


def creatures(player: Player) -> list[Creature]:
    return player.zones["field"].pieces


def all_creatures(state: State) -> list[Creature]:
    return creatures(state.seats[0]) + creatures(state.seats[1])


def opponent_of(state: State, player: Player) -> Player:
    return state.seats[1 - player.id]
