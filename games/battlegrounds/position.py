"""The zones and values of a Battlegrounds position, and queries on it. A flag is 1 or 0."""

from typing import Final, Literal, TypeAlias, TypedDict

from msgspec import Struct

from games.battlegrounds.cards import BattleCard
from games.battlegrounds.terms import Phase
from games.core import pieces, state
from games.core.effect_state import Frame, PieceRef, Reference, SeatRef
from games.core.language.compiler import CompiledAction

DECK, HAND, FIELD, CHAIN, CRYPT, ANNIHILATED = (
    "deck", "hand", "field", "chain", "crypt", "annihilated",
)  # fmt: skip

TaskKind: TypeAlias = Literal["redirect", "defend", "revive", "last word"]
REDIRECT: Final = "redirect"
DEFEND: Final = "defend"
REVIVE: Final = "revive"
#: Somebody is about to go out, and this seat may first apply a manual card.
LAST_WORD: Final = "last word"

Ending: TypeAlias = Literal["phase", "turn"]
#: Why an entity could not defend.
NoDefenceReason: TypeAlias = Literal[
    "stealth", "exhausted", "no attack", "cost", "used", "target", "text"
]


class ChainLink(Struct, frozen=True, omit_defaults=True):
    """An attack, effect or ability that is waiting on the chain."""

    seat: int
    #: The card's key, and the number of its ability. An effect card has no number.
    card: str
    number: int | None
    #: The piece that has the ability, and the piece that acts, such as an armament and its wielder.
    holder: PieceRef
    actor: PieceRef | None
    #: The first target, if there are several.
    target: Reference | None = None
    attack: bool = False
    #: A judge forced the target, so it is not checked again.
    forced: bool = False
    #: The link's other targets, its modes and what paid for it, if it has any.
    announced: Frame | None = None
    #: The ability with which the attacked entity defends.
    defence: "ChainLink | None" = None


class RulesQuestion(Struct, frozen=True, omit_defaults=True):
    """A question that the game's own rules ask a seat."""

    kind: TaskKind
    seat: int
    #: The entity that may defend or be revived.
    entity: PieceRef | None = None


class GameValues(TypedDict, total=False):
    turn: int
    active: int
    phase: Phase
    #: The last resolves first.
    chain: tuple[ChainLink, ...]
    #: The attack that is dealing its damage, kept if some card asks who is attacking or defending.
    landing: ChainLink | None
    #: The seats that have yet to pass.
    waiting: tuple[int, ...]
    #: Whether the phase or the turn will end, unless a seat responds.
    ending: Ending | None
    #: Questions from the rules. Only a card's own question comes before them.
    tasks: tuple[RulesQuestion, ...]
    #: The abilities that have worked in this chain, and in this turn: a piece's id and a number.
    used: tuple[tuple[int, int], ...]
    spent: tuple[tuple[int, int], ...]
    #: A response has kept the phase from ending, so that its chain goes on.
    held: int
    #: The seats that pass until the turn ends.
    silent: tuple[int, ...]
    #: The card of the last entity to be attacked, if it could not defend.
    barred: tuple[str, NoDefenceReason] | None
    #: The seat that had the previous turn.
    ended_by: int | None
    #: The seats that are out, and whose cards stay until all that was begun has resolved.
    leaving: tuple[int, ...]
    #: The seat of a manual card that the last move played or took out of play.
    manual: int | None


class PlayerValues(TypedDict, total=False):
    stamina: int
    gold: int
    honor: int
    lightning: int
    fire: int
    chaos: int
    nature: int
    magic: int
    #: Income from this upkeep that did not fit under the ceiling.
    overflow: tuple[tuple[str, int], ...]
    #: Damage to be prevented in this turn.
    shield: int
    limits: tuple[str, ...]
    decked: int
    #: A card has said that this player loses.
    doomed: int
    out: int
    mixed_deck: bool


class PieceValues(TypedDict, total=False):
    exhausted: int
    #: The card's upkeep is unpaid.
    due: int
    limits: tuple[str, ...]
    # An armament has the id of its wielder, and has `moved` in the turn that it changed hands.
    wielder: int | None
    moved: int
    # The rest are for entities, fortifications and avatars.
    health: int
    #: What the card adds to the damage that it inflicts.
    bonus: int
    airborne: int
    stealth: int
    #: The ids of the entity's armaments.
    arms: tuple[int, ...]
    damage: int
    shield: int
    #: The card was damaged by lightning, fire or chaos.
    scorched: int
    #: The card will be revived if it is defeated in this turn.
    reprieve: int
    felled_by: PieceRef | None
    #: The card is defeated unless its controller revives it now.
    fallen: int


State: TypeAlias = state.State[BattleCard, GameValues, PlayerValues, PieceValues]
Player: TypeAlias = pieces.SeatState[BattleCard, PlayerValues, PieceValues]
Piece: TypeAlias = pieces.Piece[BattleCard, PieceValues]
Target: TypeAlias = Player | Piece


def action_of(state: State, link: ChainLink) -> CompiledAction:
    card = state.cards[link.card]
    return card.code.play if link.number is None else card.activated[link.number].action


def next_task(state: State) -> RulesQuestion | None:
    """Return the rules' next question, or None if there is none or a card's comes first."""
    tasks = state.values["tasks"]
    return tasks[0] if tasks and not (state.paused and state.paused.question) else None


def add_task(state: State, task: RulesQuestion) -> None:
    state.set(state, {"tasks": (*state.values["tasks"], task)})


def finish_task(state: State) -> None:
    state.set(state, {"tasks": state.values["tasks"][1:]})


def find(state: State, reference: Reference | None) -> Target | None:
    if isinstance(reference, SeatRef):
        return state.seats[reference.id]
    return state.find(reference) if reference else None


def field(player: Player) -> list[Piece]:
    return player.zones[FIELD].pieces


def in_play(state: State) -> list[Piece]:
    return [piece for player in state.seats for piece in player.zones[FIELD].pieces]


def find_in_play(state: State, reference: PieceRef | None) -> Piece | None:
    piece = state.find(reference) if reference else None
    return piece if piece and piece.zone.name == FIELD else None


def controller(state: State, target: Target) -> Player:
    return state.seats[target.zone.seat] if isinstance(target, pieces.Piece) else target


def remaining_players(state: State) -> list[Player]:
    return [player for player in state.seats if not player.values["out"]]


def opponents(state: State, player: Player) -> list[Player]:
    return [each for each in state.seats if each.team != player.team and not each.values["out"]]


def in_turn_order(state: State, after: int) -> list[int]:
    """Return the seats still in the game, starting after this seat and ending with it."""
    seats = state.seats
    return [each.id for each in seats[after + 1 :] + seats[: after + 1] if not each.values["out"]]


def has_mage(player: Player) -> bool:
    return any(piece.card.is_mage for piece in field(player))


def is_restricted(thing: Target, limit: str) -> bool:
    return "limits" in thing.values and limit in thing.values["limits"]


def armaments_of(entity: Piece) -> list[Piece]:
    arms = entity.values.get("arms")
    return [piece for piece in entity.zone.pieces if piece.id in arms] if arms else []


def wielder_of(state: State, armament: Piece) -> Piece | None:
    wielder = armament.values.get("wielder")
    return None if wielder is None else state.pieces[wielder]


def actor_for(state: State, holder: Piece) -> Piece | None:
    """Return the card that acts for an ability: its holder, or an armament's wielder."""
    return wielder_of(state, holder) if "wielder" in holder.values else holder
