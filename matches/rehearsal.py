"""Tries a line without storing it, on what its sender knows, so that no answer tells a secret."""

from dataclasses import dataclass
from random import Random
from typing import Any

from games.bots.knowledge import SeatKnowledge
from games.core.hidden import without_others_lists
from games.core.history import GameStep
from games.core.referee import Referee
from games.core.state import State
from matches.models import Match


@dataclass(frozen=True)
class Rehearsal:
    #: What the line would do, or None if it is redundant. Its `line` has stable references.
    step: GameStep[Any] | None
    before: State[Any]
    after: State[Any]


def known_position(match: Match, state: State[Any], place: int | None) -> State[Any]:
    """Return the position without what this seat may not know. `place` is None for an official.

    In a dealt game the hidden cards and the dice are replaced by a guess, which is always the same.
    """
    if match.mode == Match.Mode.TABLE:
        return without_others_lists(state, place)
    if place is None:
        return state
    return SeatKnowledge(match.definition, state, place).guess_position(Random(0))


def rehearse(match: Match, position: State[Any], text: str, *, live: bool = True) -> Rehearsal:
    """Judge any line but an undo, or raise its `MoveRefusal`. The position stays as it is.

    Unless it is `live`, an adjustment may take a count below 0.
    """
    referee = Referee(match.definition, position, stable_lines=True)
    step = referee.submit(text, imply=match.mode == Match.Mode.TABLE, live=live)
    return Rehearsal(step, position, referee.state)
