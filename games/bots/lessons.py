"""Plays a lesson through, to know each of its positions and what comes next there.

`python -m games.bots.lessons GAME` looks for a seed that deals the cards that the lesson needs.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from typing import Any, Literal

from msgspec import Struct, json, structs

from games.core import simulation, storage
from games.core.errors import MoveRefusal
from games.core.game import AnyGame
from games.core.lesson import BOT, LEARNER, SEAT_NAMES, Do, Lesson, Picture, Say
from games.core.moves import GameMove
from games.core.notation import read_line
from games.core.pieces import SeatState
from games.core.referee import Referee
from games.core.setup import Setup
from games.core.snapshots import restore_snapshot, take_snapshot
from games.core.state import State
from games.registry import get_game


class Spot(Struct, frozen=True):
    """A part of the board: a card by its name, or a seat's total or zone."""

    kind: Literal["card", "total", "zone"]
    name: str
    seat: int | None = None


class Remark(Struct, frozen=True):
    text: str
    look_at: tuple[Spot, ...]


@dataclass(frozen=True)
class Moment:
    """A position of a lesson, with the move that is made in it."""

    #: How many moves come before it.
    number: int
    state: State[Any]
    #: None once the game is won.
    move: GameMove | None
    #: What the coach explains first, and what they then say of the learner's move.
    remarks: tuple[Remark, ...]
    text: str

    def move_for(self, setup: Setup) -> GameMove:
        """Return the move as it is between the players of a real game."""
        assert self.move is not None
        seats, parts = State[Any](setup).seats, structs.asdict(self.move).items()
        named = {key: seats[part.id] for key, part in parts if isinstance(part, SeatState)}
        return structs.replace(self.move, **named)


@dataclass(frozen=True)
class Walkthrough:
    #: In their order, by `_position_key`.
    moments: Mapping[bytes, Moment]
    pictures: Mapping[str, tuple[State[Any], str]]

    def find(self, snapshot: str | bytes) -> Moment | None:
        """Return the moment that a stored position is, or None if the game has left the lesson."""
        return self.moments.get(_position_key(snapshot))


def deal_lesson(game: AnyGame, lesson: Lesson, names: Sequence[str]) -> Referee[Any]:
    cards = game.samples.catalog
    setup = game.set_up(
        names, cards, seed=lesson.seed, decks=lesson.decks, shared_deck=lesson.shared_deck
    )
    return Referee.begin(game, setup, cards)


@cache
def walk_through(game: AnyGame) -> Walkthrough:
    """Return the positions of the game's lesson. They are shared, so nothing may change them."""
    moments = {}
    pictures: dict[str, tuple[State[Any], str]] = {}
    for moment, drawn in _play(game, game.lesson) if game.lesson else ():
        moments[_position_key(storage.encode(take_snapshot(moment.state)))] = moment
        pictures |= {picture.key: (_with_names(moment.state), picture.caption) for picture in drawn}
    return Walkthrough(moments, pictures)


def _with_names(state: State[Any]) -> State[Any]:
    """A board would speak of "You’s turn", so the players of a picture have names."""
    names = simulation.SEAT_NAMES[: len(SEAT_NAMES)]
    return restore_snapshot(structs.replace(state.setup, seats=names), take_snapshot(state))


def _play(game: AnyGame, lesson: Lesson) -> Iterator[tuple[Moment, list[Picture]]]:
    referee, numbers = deal_lesson(game, lesson, SEAT_NAMES), count()
    remarks: list[Remark] = []
    pictures: list[Picture] = []
    for step in lesson.steps:
        state = referee.state
        if isinstance(step, Picture):
            pictures.append(step)
        elif isinstance(step, Say):
            remarks.append(Remark(step.text, tuple(_spot(game, state, at) for at in step.look_at)))
        else:
            seat, text = (LEARNER, step.text) if isinstance(step, Do) else (BOT, "")
            line = f"{SEAT_NAMES[seat]}: {step.move}"
            referee.submit(line, imply=False, live=True)
            move = game.rules.read(state, read_line(line, SEAT_NAMES))[0]
            yield Moment(next(numbers), state, move, tuple(remarks), text), pictures
            remarks, pictures = [], []
    yield Moment(next(numbers), referee.state, None, (), lesson.last_words), pictures


def _spot(game: AnyGame, state: State[Any], text: str) -> Spot:
    owner, _, name = text.rpartition("/")
    seat = SEAT_NAMES.index(owner) if owner else None
    if name in game.rules.totals:
        return Spot("total", name, seat)
    if name in (state.shared if seat is None else state.seats[seat].zones):
        return Spot("zone", name, seat)
    return Spot("card", name, seat)


def _position_key(snapshot: str | bytes) -> bytes:
    """A snapshot has no player's name in it, but an undo may change the order of its values."""
    return json.encode(json.decode(snapshot), order="sorted")


def find_seed(game: AnyGame, lesson: Lesson, tries: int = 1_000_000) -> str | None:
    """Return the first seed with which every move of the lesson is legal."""
    for seed in map(str, range(tries)):
        with suppress(MoveRefusal):
            list(_play(game, replace(lesson, seed=seed)))
            return seed
    return None


if __name__ == "__main__":
    chosen = get_game(sys.argv[1])
    found = chosen.lesson and find_seed(chosen, chosen.lesson)
    sys.stdout.write(f"{found or 'No seed fits. Shorten the decks, or add copies of cards.'}\n")
