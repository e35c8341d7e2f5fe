"""Which move an undo means, and who may take it back without asking."""

from collections.abc import Collection, Sequence

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from games.core.history import StepKind
from games.core.notation import MoveLine, quote
from games.core.referee import undo_count
from hall.errors import Conflict
from matches import engine, hooks
from matches.access import get_seat
from matches.models import Match, MatchGame, Move, MoveRequest, Seat
from matches.staleness import get_sight, moved_meanwhile


def plays_a_bot(match: Match, seat: Seat | None) -> bool:
    return seat is not None and match.mode == Match.Mode.DEALT and any(hooks.has_bot(match))


def meant_by_undo(match: Match, standing: Sequence[Move], seat: Seat | None) -> Move | None:
    """Return the move that a plain undo takes back: the last, or against a bot the seat's last."""
    own = [move for move in standing if seat and move.was_wanted_by(seat.player_id)]
    if own[-1:] != list(standing[-1:]) and plays_a_bot(match, seat):
        standing = own
    return standing[-1] if standing else None


def find_meant(
    match: Match,
    game: MatchGame,
    line: MoveLine,
    undoes: str,
    after: str,
    own: Collection[str],
    by: Actor,
) -> MoveRequest | tuple[list[Move], Move | None]:
    """Return the request that an undo names, or the standing moves and the move that it means.

    One that names nothing means what was last as its sender saw the game. A count, as in `undo 3`,
    starts from the very last move, also if that is a bot's.
    """
    seat = get_seat(by, match)
    if not undoes or (line.subject and plays_a_bot(match, seat)):
        sight = get_sight(game, after, own, by.player_id)
        meant = meant_by_undo(match, sight.shown, None if line.subject else seat)
        if meant is None and sight.shown != sight.standing:
            raise moved_meanwhile(match, game, sight.unseen)
        return sight.standing, meant
    moves = list(game.moves.all())
    if named := next((move for move in moves[1:] if move.key == undoes), None):
        return engine.still_standing(moves), named
    if request := game.requests.filter(key=undoes).first():
        return request
    raise Conflict("That move was not made in this game, so there is nothing to take back.")


def write_undo(
    match: Match,
    game: MatchGame,
    line: MoveLine,
    standing: Sequence[Move],
    meant: Move | None,
    seat: Seat | None,
) -> tuple[str, Move | None]:
    """Return the line that takes back what is meant, and the move, unless the line has a count."""
    count = undo_count(line)
    if meant is None and standing and not line.subject:
        raise ValidationError("You have made no move that could be taken back.")
    reach = (
        _count_back_to(match, game, standing, meant, None if line.subject else seat) if meant else 1
    )
    count = count if line.subject else reach
    speaker = quote(engine.load_setup(game).seats[line.seat])
    return f"{speaker}: undo {count}".removesuffix(" 1"), None if line.subject else meant


def _count_back_to(
    match: Match, game: MatchGame, standing: Sequence[Move], move: Move, seat: Seat | None
) -> int:
    """Return how many moves go if this one is taken back. Only a bot's may go along with it."""
    if move not in standing:
        why = "An undo cannot be taken back." if move.undone else "That move is taken back already."
        raise Conflict(why)
    later = standing[standing.index(move) + 1 :]
    if later and move != meant_by_undo(match, standing, seat):
        raise moved_meanwhile(match, game, later, "That move is no longer the last")
    return len(later) + 1


def may_take_back(match: Match, move: Move, seat: Seat) -> bool:
    """Return whether a move is the seat's own and, unless against a bot, showed no dealt card."""
    if not move.was_wanted_by(seat.player_id):
        return False
    # In a rated game, moving and taking back by turns would keep a clock from ever running out.
    gains = match.mode == Match.Mode.DEALT and (
        match.ladder or engine.load_step(match, move).shows_hidden
    )
    is_own_play = move.kind == StepKind.PLAY and move.asked_by_id is None
    return (is_own_play and not gains) or plays_a_bot(match, seat)
