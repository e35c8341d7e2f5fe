"""Battlegrounds' names for the parts of a position.

The game's values:

- `turn`, `active` and `phase`;
- `chain`, the Links that wait to resolve, and `waiting`, the seats that have yet to pass on them;
- `ending`, while the seats may respond before the phase or the turn ends;
- `tasks`, what must happen before anything else. If there is one, it is a question for a seat;
- `used` and `spent`, the abilities that have worked in this chain and in this turn;
- `held`, when a response has kept the phase from ending, so that its chain goes on;
- `silent`, the seats that pass until the turn ends;
- `barred`, why the last entity to be attacked could not defend; `ended_by`, whose turn was last.

A seat has its resources, `shield` (damage to be prevented), `decked` and `out`.

A card in play has `exhausted`, and `due` while its upkeep is unpaid. An armament has `wielder`, and
`moved` in the turn that it changed hands. An entity, fortification or avatar has `damage`,
`shield`, `scorched` (by lightning, fire or chaos), `reprieve`, `felled_by`, and `fallen` while it
may be revived.

Its `health`, `bonus`, `airborne` and `stealth` are worked out from the card, from lasting effects,
and from the values of those names after `extra_` (for good) and `turn_` (for this turn).
"""

from typing import Final, NamedTuple, TypeAlias

from games.battlegrounds.cards import BattleCard
from games.battlegrounds.effects import ENTITY, Ability
from games.core import pieces, state

State: TypeAlias = state.State[BattleCard]
Player: TypeAlias = pieces.Seat[BattleCard]
Piece: TypeAlias = pieces.Piece[BattleCard]
Target: TypeAlias = Player | Piece

DECK, HAND, FIELD, CHAIN, CRYPT, ANNIHILATED = (
    "deck", "hand", "field", "chain", "crypt", "annihilated",
)  # fmt: skip
#: The values of `ending`.
PHASE_END, TURN_END = 1, 2
#: In place of a piece's id: nobody wields it, or what was aimed at has left.
NONE: Final = -1

TRIGGER, CONTINUE, DISCARD, REDIRECT, DEFEND, REVIVE = (
    "trigger", "continue", "discard", "redirect", "defend", "revive",
)  # fmt: skip


class Link(NamedTuple):
    """An attack, effect or ability on its way."""

    seat: int
    #: The ability is this one of the card of this name.
    name: str
    number: int
    #: The piece that has the ability, and the one that acts: an armament, and its wielder.
    holder: int
    actor: int
    #: As `pointer` writes it.
    target: int | None = None
    attack: bool = False
    #: A judge forced its target, which is therefore not judged again.
    forced: bool = False


class Task(NamedTuple):
    kind: str
    seat: int
    #: The entity that may defend or be revived, how many to discard, or the effect to go on from.
    about: int = 0
    link: tuple[object, ...] = ()


def links(state: State) -> list[Link]:
    return [Link._make(row) for row in state.values["chain"]]


def ability_of(state: State, link: Link) -> Ability:
    return state.cards[link.name].abilities[link.number]


def question(state: State) -> Task | None:
    tasks = state.values["tasks"]
    return Task._make(tasks[0]) if tasks else None


def add_task(state: State, task: Task) -> None:
    state.set(state, tasks=(*state.values["tasks"], task))


def finish_task(state: State) -> None:
    state.set(state, tasks=state.values["tasks"][1:])


def pointer(target: Target | None) -> int | None:
    """A piece as its id, and a seat as a number below NONE."""
    if target is None:
        return None
    return target.id if isinstance(target, pieces.Piece) else NONE - 1 - target.id


def pointed_at(state: State, pointer: int | None) -> Target | None:
    if pointer is None or pointer >= NONE:
        return state.pieces.get(NONE if pointer is None else pointer)
    return state.seats[NONE - 1 - pointer]


def field(player: Player) -> list[Piece]:
    return player.zones[FIELD].pieces


def in_play(state: State) -> list[Piece]:
    return [piece for player in state.seats for piece in player.zones[FIELD].pieces]


def fielded(state: State, id: int) -> Piece | None:
    piece = state.pieces.get(id)
    return piece if piece and piece.zone.name == FIELD else None


def controller(state: State, target: Target) -> Player:
    return state.seats[target.zone.seat] if isinstance(target, pieces.Piece) else target


def standing(state: State) -> list[Player]:
    return [player for player in state.seats if not player.values["out"]]


def opponents(state: State, player: Player) -> list[Player]:
    return [each for each in state.seats if each.team != player.team and not each.values["out"]]


def in_turn_order(state: State, after: int) -> list[int]:
    """The seats still in the game, from the one after this seat round to the seat itself."""
    seats = state.seats
    return [each.id for each in seats[after + 1 :] + seats[: after + 1] if not each.values["out"]]


def has_mage(player: Player) -> bool:
    return any("mage" in p.card.traits and p.card.type == ENTITY for p in field(player))


def armaments_of(entity: Piece) -> list[Piece]:
    if not entity.values.get("arms"):
        return []
    return [piece for piece in entity.zone.pieces if piece.values.get("wielder") == entity.id]


def actor_for(state: State, holder: Piece) -> Piece | None:
    """The card that acts when this one's ability works: itself, or an armament's wielder."""
    wielder = holder.values.get("wielder")
    return holder if wielder is None else state.pieces.get(wielder)


def name_of(target: Target) -> str:
    return target.card.name if isinstance(target, pieces.Piece) else target.name
