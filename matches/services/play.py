"""Entering moves. The engine's `Refusal` passes through, with its rule and whose rule it is."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from files.text import MAX_LINE_LENGTH
from games.core.history import StepKind, steps_in_effect
from games.core.notation import MoveLine, read_line, split_comment
from games.core.records import MAX_MOVES
from games.core.referee import OVERRIDES, Referee
from hall.errors import Conflict
from matches import engine, hooks
from matches.access import seat_of, seat_unless_official, speaks_alone
from matches.models import Match, MatchGame, Move, Proposal, Seat
from matches.services.endings import follow_ending, note_ending
from matches.services.seating import locked


@dataclass(frozen=True)
class Entered:
    #: The key that the next move must name as `after`.
    key: str
    #: None for a line that changed nothing, or that is `proposed` and waits for consent.
    move: Move | None = None
    proposed: bool = False


@transaction.atomic
def enter_move(
    match_id: int,
    text: str,
    *,
    key: str,
    after: str,
    by: Actor,
    reason: str = "",
    agreed: bool = False,
) -> Entered:
    """Judges a line of notation and stores it with all that it caused.

    `key` is the sender's own for this move, and `after` is the last key that the sender saw. A key
    that is stored already gives its move back, and an `after` that is out of date is a Conflict.

    A line that overrules the engine needs an official or every side. Those with a device at the
    table are asked; for the others at a physical table, the sender vouches with `agreed`.
    """
    match = locked(match_id)
    seat = speaking_seat(by, match)
    _ensure_sizes(text, key, reason)
    if earlier := Move.objects.filter(game__match=match, key=key).first():
        return Entered(key, earlier)
    game = _game_in_play(match, seat)
    if after != game.last_key:
        raise Conflict("Someone else has moved meanwhile. Look at the table, and try again.")
    text, comment = split_comment(text)
    referee = engine.resume(match, game)
    line = read_line(text, referee.state.setup.seats)
    _ensure_may_say(match, game, seat, line)
    reason = reason or comment[:300]
    if seat and (awaits := _sides_to_ask(match, game, seat, line, agreed)):
        if match.mode == Match.Mode.TABLE:
            _submit(match, referee, text)  # Nobody is asked about a line that cannot be made.
        fields = {"seat": seat, "key": key, "line": text, "reason": reason, "awaits": awaits}
        Proposal.objects.update_or_create(game=game, defaults=fields)
        match.touch()
        hooks.game_changed(match, game)
        return Entered(game.last_key, proposed=True)
    reason = reason or ("Agreed at the table" if seat else "The judge's decision")
    return _make(match, game, referee, text, key=key, reason=reason, seat=seat, by=by)


@transaction.atomic
def answer_proposal(match_id: int, key: str, *, agree: bool, by: Actor) -> Entered:
    """Anyone at the table may turn it down. It is made once every side, or an official, agrees."""
    match = locked(match_id)
    seat = speaking_seat(by, match)
    if made := Move.objects.filter(game__match=match, key=key).first():
        return Entered(key, made)
    game = _game_in_play(match, seat)
    proposal = Proposal.objects.filter(game=game, key=key).first()
    if proposal is None:
        raise Conflict("That request has been answered or withdrawn already.")
    match.touch()
    if not agree:
        proposal.delete()
        hooks.game_changed(match, game)
        return Entered(game.last_key)
    proposal.awaits = [side for side in proposal.awaits if seat and side != seat.side]
    if proposal.awaits:
        proposal.save(update_fields=["awaits"])
        return Entered(game.last_key, proposed=True)
    reason = proposal.reason or ("Agreed by all players" if seat else "The judge's decision")
    referee = engine.resume(match, game)
    return _make(match, game, referee, proposal.line, key=key, reason=reason, seat=seat, by=by)


def enter_settled(
    match: Match, text: str, *, key: str, reason: str, seat: Seat | None, by: Actor, note: str = ""
) -> Entered:
    """For services that hold the match's lock and have each side's word, so nobody is asked.

    The log shows a `reason` only beside a line that overrules the engine, and a `note` beside any.
    """
    game = _game_in_play(match, seat)
    referee = engine.resume(match, game)
    return _make(match, game, referee, text, key=key, reason=reason, seat=seat, by=by, note=note)


def try_line(match: Match, text: str, *, by: Actor) -> None:
    """Raises what entering this move would, and stores nothing."""
    seat = speaking_seat(by, match)
    _ensure_sizes(text, "-", "")
    game = _game_in_play(match, seat)
    referee = engine.resume(match, game)
    line = read_line(text, referee.state.setup.seats)
    if line.verb in OVERRIDES:
        raise ValidationError("Only an ordinary move can be tried.")
    _ensure_may_say(match, game, seat, line)
    _submit(match, referee, text)


def speaking_seat(actor: Actor, match: Match) -> Seat | None:
    """As `seat_unless_official`, but in a dealt game an official who plays is only a player."""
    own = seat_of(actor, match) if match.mode == Match.Mode.DEALT else None
    return own or seat_unless_official(actor, match, "enter moves")


def _ensure_sizes(text: str, key: str, reason: str) -> None:
    if len(text) > MAX_LINE_LENGTH or len(reason) > 300 or not 0 < len(key) <= 64:
        raise ValidationError(
            f"A move has at most {MAX_LINE_LENGTH:,} characters, its reason 300, its key 1 to 64."
        )


def _game_in_play(match: Match, seat: Seat | None) -> MatchGame:
    game = match.games.last()
    if game is None or match.uploaded:
        raise ValidationError("No game is being played at this table.")
    if match.score and seat and not speaks_alone(match, seat):
        raise ValidationError("The result is confirmed, so only an official can change the game.")
    if game.last_number >= MAX_MOVES:
        raise ValidationError(f"A game holds at most {MAX_MOVES:,} moves. Report its score.")
    return game


def _ensure_may_say(match: Match, game: MatchGame, seat: Seat | None, line: MoveLine) -> None:
    speaker = next(s for s in match.seats.all() if s.position == game.order[line.seat])
    if game.awarded or (game.finished and line.verb not in (StepKind.UNDO, "end")):
        raise ValidationError(f"The game is over. {game.ending}")
    if match.mode == Match.Mode.DEALT:
        if line.verb == StepKind.DEFINE:
            raise ValidationError("A dealt game holds only cards that the hall knows.")
        if speaker != seat and (seat or line.verb not in OVERRIDES):
            raise PermissionDenied(f"In a dealt game only {speaker} moves for {speaker}.")
    elif line.verb == "concede" and speaker.present and seat not in (None, speaker):
        raise PermissionDenied(f"{speaker} has a device at this table, and concedes from there.")


def _sides_to_ask(
    match: Match, game: MatchGame, seat: Seat, line: MoveLine, agreed: bool
) -> list[int]:
    kind = OVERRIDES.get(line.verb)
    if kind in (None, StepKind.DEFINE):
        return []
    at_a_table = match.mode == Match.Mode.TABLE
    if kind is StepKind.UNDO and not line.subject:
        if _may_take_back(match, game, seat):
            return []
        agreed = True
    others = [other for other in match.seats.all() if other.side != seat.side]
    return sorted({s.side for s in others if s.present or not (at_a_table and agreed)})


def _may_take_back(match: Match, game: MatchGame, seat: Seat) -> bool:
    """One's own last move, unless in a dealt game it has shown something hidden."""
    if match.mode == Match.Mode.DEALT and match.ladder:
        return False  # Moving and taking back by turns would keep a clock from ever running out.
    moves = list(game.moves.all())
    steps = [engine.step_of(match, move) for move in moves]
    last = steps_in_effect(steps)[-1]
    move = next(move for move, step in zip(moves, steps, strict=True) if step is last)
    revealing = match.mode == Match.Mode.DEALT and last.shows_hidden
    return last.kind is StepKind.PLAY and move.entered_by_id == seat.player_id and not revealing


def _submit(match: Match, referee: Referee[Any], text: str, reason: str = "") -> bool:
    at_a_table = match.mode == Match.Mode.TABLE
    return referee.submit(text, reason=reason, imply=at_a_table, live=True) is not None


def _make(
    match: Match,
    game: MatchGame,
    referee: Referee[Any],
    text: str,
    *,
    key: str,
    reason: str,
    seat: Seat | None,
    by: Actor,
    note: str = "",
) -> Entered:
    turn, was_finished = referee.state.values["turn"], game.finished
    if not _submit(match, referee, text, reason):
        return Entered(game.last_key)
    step = referee.steps[-1]
    move = engine.advance(game, referee.state, step, game.last_number + 1, key, by.player)
    move.reason = move.reason or note
    move.save()
    if referee.state.values["turn"] != turn:
        game.turn_started_at = timezone.now()
    note_ending(match, game, referee)
    engine.save_position(game, referee.state)
    Proposal.objects.filter(game=game).delete()
    if step.kind is not StepKind.PLAY:
        audit.record(match, step.kind, f"{game}, move {move.number}: {step.kind}. {reason}", by=by)
    match.touch()
    if game.finished or was_finished:
        follow_ending(match, seat, by=by)
    hooks.game_changed(match, game)
    return Entered(key, move)
