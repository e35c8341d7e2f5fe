"""What the board's motion is told of a game: the cues of its moves, and how it ended."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from games.core.cues import Cue, cues_of
from games.core.history import GameStep, StepKind
from games.core.state import State
from matches import engine
from matches.models import Match, MatchGame, Move


class MoveCues(Struct, omit_defaults=True):
    number: int
    seat: int | None
    cues: list[Cue]
    undo: bool = False


class Verdict(Struct):
    words: str
    #: "victory" or "defeat" for the seat that is addressed, and otherwise empty.
    tone: str = ""


def recent_cues(
    moves: Sequence[Move], steps: Sequence[GameStep[Any]], state: State[Any], viewer: int
) -> list[MoveCues]:
    """Return the cues of the moves that led to `state`, back to the last undo among them."""
    found: list[MoveCues] = []
    for move, step in zip(reversed(moves), reversed(steps), strict=True):
        undo = step.kind is StepKind.UNDO
        found.append(MoveCues(move.number, step.seat, cues_of(step.events, state, viewer), undo))
        if undo:
            break
    return found[::-1]


def verdict_of(match: Match, game: MatchGame, seat: int | None) -> Verdict | None:
    """Return how the game ended, for one of its seats or for an onlooker."""
    if game.leaders is None:
        return None
    if len(game.leaders) != 1:
        return Verdict("A draw" if game.leaders else "Nobody wins")
    [side] = game.leaders
    if seat is None:
        names = _names_of(match, game, side)
        return Verdict(f"{' & '.join(names)} {'win' if names[1:] else 'wins'}")
    if any(each.position == game.order[seat] for each in match.sides[side]):
        return Verdict("Victory", "victory")
    return Verdict("Defeat", "defeat")


def _names_of(match: Match, game: MatchGame, side: int) -> list[str]:
    """An uploaded record has no seats, so its names come from its game."""
    if not match.uploaded:
        return [seat.player.name for seat in match.sides[side]]
    setup = engine.load_setup(game)
    return [name for name, team in zip(setup.seats, setup.teams, strict=True) if team == side]
