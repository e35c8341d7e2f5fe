"""Which lines need the other sides' consent, and which sides are asked."""

from files.names import normalize_name
from games.core.history import StepKind
from games.core.moves import DECLARED_LOSSES
from games.core.notation import MoveLine
from games.core.referee import OVERRIDES
from matches import engine, undoing
from matches.models import Match, MatchGame, Move, Seat


def is_needed(
    match: Match, game: MatchGame, seat: Seat, line: MoveLine, undone: Move | None
) -> bool:
    """Return whether the line overrules the engine, or declares the loss of another side.

    `undone` is the move that a plain undo takes back.
    """
    if line.verb in DECLARED_LOSSES and match.mode == Match.Mode.TABLE:
        return any(loser.side != seat.side for loser in _losing_seats(match, game, line))
    if undone:
        return not undoing.may_take_back(match, undone, seat)
    return line.verb in OVERRIDES and line.verb != StepKind.DEFINE


def is_one_tap(line: MoveLine) -> bool:
    """Return whether the line has a button of its own, with no box in which to vouch for it."""
    return line.verb in DECLARED_LOSSES or (line.verb == StepKind.UNDO and not line.subject)


def sides_to_ask(
    match: Match, game: MatchGame, seat: Seat, line: MoveLine, vouched: bool
) -> list[int]:
    is_loss = line.verb in DECLARED_LOSSES
    concerned = _losing_seats(match, game, line) if is_loss else match.seats.all()
    if match.mode == Match.Mode.DEALT:
        concerned = _opponents_still_playing(match, game, seat) or concerned
    return sorted({s.side for s in concerned if s.side != seat.side and (s.is_here or not vouched)})


def _opponents_still_playing(match: Match, game: MatchGame, seat: Seat) -> list[Seat]:
    """Leave out the seats that are out of the game, whose players may have gone."""
    referee = engine.load_referee(match, game)
    out = [at for place, at in enumerate(game.order) if referee.rules.is_out(referee.state, place)]
    return [s for s in match.seats.all() if s.side != seat.side and s.position not in out]


def _losing_seats(match: Match, game: MatchGame, line: MoveLine) -> list[Seat]:
    """Return whose loss the line declares: its speaker's, or with `deckout both` everyone's."""
    both = normalize_name(line.subject) == "both"
    return [s for s in match.seats.all() if both or s.position == game.order[line.seat]]
