"""A game's steps, and the positions that they fold to. No rule is called here."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, Generic, assert_never

from msgspec import Struct

from games.core import events as e
from games.core.cards import CardT, Catalog
from games.core.pieces import UNNAMED
from games.core.setup import Setup
from games.core.state import State


class StepKind(StrEnum):
    OPENING = "opening"
    PLAY = "play"
    FORCE = "force"
    ADJUST = "adjust"
    MOVE = "move"
    DEFINE = "define"
    UNDO = "undo"


class Step(Struct, Generic[CardT], frozen=True):
    """One line of a record, with all that it caused."""

    kind: StepKind
    #: In the notation. It may name a hidden card, so it is as secret as the events.
    line: str
    seat: int | None
    events: list[e.Event[CardT]]
    #: How many standing steps an undo takes back.
    undone: int = 0
    reason: str = ""

    @property
    def shows_hidden(self) -> bool:
        return any(isinstance(event, e.Shown | e.Rolled) for event in self.events)


def standing(steps: Iterable[Step[CardT]]) -> list[Step[CardT]]:
    """The steps that no undo has taken back."""
    kept: list[Step[CardT]] = []
    for step in steps:
        if step.kind is StepKind.UNDO:
            del kept[len(kept) - step.undone :]
        else:
            kept.append(step)
    return kept


def fold(
    setup: Setup, steps: Iterable[Step[CardT]], catalog: Catalog[CardT] | None = None
) -> State[CardT]:
    """The position after these steps."""
    state = State(setup, catalog)
    for step in standing(steps):
        _fold_step(state, step)
    return state


def positions(setup: Setup, steps: Sequence[Step[CardT]]) -> Iterator[State[CardT]]:
    """The position after each step. One state is reused, so read it before taking the next."""
    state: State[CardT] = State(setup)
    for number, step in enumerate(steps):
        if step.kind is StepKind.UNDO:
            state = fold(setup, steps[: number + 1])
        else:
            _fold_step(state, step)
        yield state


def frozen(value: Any) -> Any:
    """A value as the rules wrote it: JSON gives lists back for tuples."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def _fold_step(state: State[CardT], step: Step[CardT]) -> None:
    for event in step.events:
        _fold_event(state, event)
    state.events.clear()


def _fold_event(state: State[CardT], event: e.Event[CardT]) -> None:
    match event:
        case e.Changed(scope, id, values):
            holder: Any = state
            if scope != "game":
                holder = state.seats[id] if scope == "seat" else state.pieces[id]
            state.set(holder, **{key: frozen(value) for key, value in values.items()})
        case e.Said():
            pass
        case e.Moved(piece, zone):
            state.move(state.pieces[piece], state.zones[zone], face_down=True)
        case e.Shown(piece, face, audience):
            state.show(state.pieces[piece], state.cards[face] if face else UNNAMED, audience)
        case e.Drawn(source, zone, face, audience):
            state.take(state.zones[source], state.zones[zone], face, audience)
        case e.Rolled():
            state.rolls += 1
        case e.Returned(piece, zone):
            state.shuffle_into(state.pieces[piece], state.zones[zone])
        case e.Defined(card):
            state.define(card)
        case e.Opened(name, seat, audience, stock, pool):
            state.open(name, seat, audience, stock, pool)
        case e.Ended(winners, tied, reason):
            state.end(reason, winners, tied)
        case _:
            assert_never(event)
