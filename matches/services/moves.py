"""Stores a move that its sender may make, with all that follows from it for the match."""

from dataclasses import dataclass
from typing import Any

from accounts import audit
from accounts.actors import Actor
from games.core.history import StepKind
from games.core.referee import Referee
from hall import steady
from hall.prepared_writes import insert
from matches import engine, hooks
from matches.access import get_seat
from matches.models import Match, MatchGame, Move, Seat
from matches.services.endings import (
    recorded_score,
    resume_later_games,
    update_ending,
    update_result,
)
from matches.services.requests import review_requests

#: The reason beside an official's line for which they gave none.
JUDGES_DECISION = "The judge's decision"


@dataclass(frozen=True)
class EnteredMove:
    #: The key that the next move must name as `after`.
    key: str
    #: None if the line made no move, or has not yet.
    move: Move | None = None
    #: The line became a request.
    asked: bool = False
    #: That request has ended. With a line that was not `asked`, it was an undo that withdrew one.
    ended: bool = False

    @property
    def proposed(self) -> bool:
        """Whether it waits for consent."""
        return self.asked and not self.ended

    @property
    def outcome(self) -> str:
        return "asked" if self.asked else "made" if self.move or self.ended else "unneeded"


def submit_line(
    match: Match, game: MatchGame, referee: Referee[Any], text: str, sender: Seat | None
) -> bool:
    """Have the referee judge and make a move, and return whether it changed anything."""
    if match.mode == Match.Mode.DEALT:
        return referee.submit(text, imply=False, live=True) is not None
    own = game.order.index(sender.position) if sender else None
    return referee.submit_at_table(text, own) is not None


def store_move(
    match: Match,
    game: MatchGame,
    referee: Referee[Any],
    text: str,
    *,
    key: str,
    reason: str,
    seat: Seat | None,
    by: Actor,
    asker: Seat | None = None,
) -> EnteredMove:
    """Make and store a move. The caller holds the match's lock and has checked `by`.

    `seat` is None for an official. If the move was requested, `by` has agreed to the `asker`.
    """
    turn, was_finished = referee.state.values["turn"], game.finished
    before = recorded_score(match) if was_finished else None
    if not submit_line(match, game, referee, text, asker or get_seat(by, match)):
        return EnteredMove(game.last_key)
    hooks.check_move(match, game, referee)
    step = referee.steps[-1]
    move = engine.build_move(game, referee.state, step, game.last_number + 1, key, by.player)
    move.reason, move.asked_by = reason, asker.player if asker else None
    insert(move)
    if referee.state.values["turn"] != turn:
        game.turn_started_at = steady.now()
    update_ending(match, game, referee)
    engine.save_position(game, referee.state)
    review_requests(match, game, referee.state, move)
    if step.kind is not StepKind.PLAY:
        audit.record(match, step.kind, f"{game}, move {move.number}: {step.kind}. {reason}", by=by)
    match.touch()
    current = resume_later_games(match, game)
    if game.finished or was_finished:
        update_result(match, seat, by=by, before=before)
    hooks.game_changed(match, current)
    return EnteredMove(key, move)
