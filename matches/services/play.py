"""Enters moves. An illegal move raises the engine's `MoveRefusal`, which names the rule."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.actors import Actor
from files.text import MAX_LINE_LENGTH
from games.core.history import StepKind
from games.core.moves import CONCEDE, DECLARED_LOSSES
from games.core.notation import MoveLine, read_line, split_comment
from games.core.records import MAX_MOVES
from games.core.referee import OVERRIDES, undo_count
from hall.prepared import prepared
from matches import consent, engine, undoing
from matches.access import get_seat, log_own_ruling, reads_hidden_cards, seat_unless_official
from matches.agreement import decides_alone
from matches.models import Match, MatchGame, Move, MoveRequest, Seat
from matches.services import requests
from matches.services.moves import JUDGES_DECISION, EnteredMove, store_move, submit_line
from matches.services.presence import note_presence
from matches.services.reopening import rewind
from matches.services.seating import lock_match
from matches.staleness import Verdict, compare, get_sight, moved_meanwhile

#: How many of its own earlier entries a move may say that it follows.
MAX_OWN = 500
#: The overrides whose refusal tells what a dealt hand or deck holds.
_NAMING_CARDS = (StepKind.FORCE, StepKind.MOVE)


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
    own: Collection[str] = (),
    undoes: str = "",
) -> EnteredMove:
    """Judge a line of notation, and store it with the events that it caused.

    `key` is the sender's own key for this move, and a repeated key gets the same answer. `after` is
    the last key that the sender saw, and `own` has the keys that they have sent since. If any other
    move since changes this one, it raises `Conflict`. An undo takes back the move or the request
    that `undoes` names, and no other.

    A line that overrules the engine needs an official, or every side's consent. Sides with a device
    are asked. For the others at a physical table, the sender vouches with `agreed`. A side with a
    device is also asked before another says that it is out of cards.
    """
    match = lock_match(match_id)
    seat, sender = acting_seat(by, match), get_seat(by, match)
    _ensure_sizes(text, key, reason)
    if earlier := _earlier_answer(match, key):
        return earlier
    game = game_in_play(match, seat)
    note_presence(match, sender)
    text, comment = split_comment(text)
    referee = engine.load_referee(match, game)
    line = read_line(text, referee.state.setup.seats)
    _ensure_may_name_cards(match, seat, line, by)
    undone = None
    if line.verb == StepKind.UNDO:
        meant = undoing.find_meant(match, game, line, undoes, after, own, by)
        if isinstance(meant, MoveRequest):
            ended = requests.take_back(match, game, referee.state, meant, sender)
            return EnteredMove(game.last_key, ended=ended)
        text, undone = undoing.write_undo(match, game, line, *meant, sender)
    elif after != game.last_key:
        sight = get_sight(game, after, own, by.player_id)
        verdict = compare(match, game, referee.state, text, sight, sender)
        if verdict is Verdict.CHANGED:
            raise moved_meanwhile(match, game, sight.unseen)
        if verdict is Verdict.REDUNDANT:
            return EnteredMove(game.last_key)
    _ensure_may_enter(match, game, seat, line)
    reason = reason or (comment[:300] if line.verb in OVERRIDES or seat is None else "")
    needs_consent = sender is not None and consent.is_needed(match, game, sender, line, undone)
    vouched = match.mode == Match.Mode.TABLE and (agreed or consent.is_one_tap(line))
    if (
        seat
        and needs_consent
        and (awaits := consent.sides_to_ask(match, game, seat, line, vouched))
    ):
        request = MoveRequest(game=game, seat=seat, key=key, after=game.last_key, line=text)
        request.reason, request.awaits, request.vouched = reason, awaits, vouched
        return EnteredMove(game.last_key, asked=requests.ask(match, game, referee, request))
    overrules = line.verb in (*OVERRIDES, *DECLARED_LOSSES)
    if seat is None and overrules and (sender is None or needs_consent or match.score):
        log_own_ruling(by, match, "overrule the table")
        reason = reason or JUDGES_DECISION
        if line.verb == StepKind.UNDO:
            return rewind(match, game, line.seat, undo_count(line), key=key, reason=reason, by=by)
    elif needs_consent:
        reason = reason or "Agreed at the table"
    return store_move(match, game, referee, text, key=key, reason=reason, seat=seat, by=by)


def _earlier_answer(match: Match, key: str) -> EnteredMove | None:
    if not _games_with_key(match.pk, key):
        return None
    if request := MoveRequest.objects.filter(game__match=match, key=key).first():
        after = request.after or request.game.last_key
        return EnteredMove(after, request.move, asked=True, ended=bool(request.outcome))
    return EnteredMove(key, Move.objects.filter(game__match=match, key=key).first())


@prepared
def _games_with_key(match_id: int, key: str) -> QuerySet[MatchGame, int]:
    made = Move.objects.filter(game=OuterRef("pk"), key=key)
    asked = MoveRequest.objects.filter(game=OuterRef("pk"), key=key)
    games = MatchGame.objects.filter(Exists(made) | Exists(asked), match=match_id)
    return games.values_list("pk", flat=True)


def enter_agreed_move(
    match: Match, text: str, *, key: str, reason: str, seat: Seat | None, by: Actor
) -> EnteredMove:
    """Enter a move without asking for consent. The caller holds the lock and has every side's."""
    game = game_in_play(match, seat)
    referee = engine.load_referee(match, game)
    return store_move(match, game, referee, text, key=key, reason=reason, seat=seat, by=by)


def try_line(match: Match, text: str, *, by: Actor) -> None:
    """Raise the error that entering this move would raise, and store nothing."""
    seat = acting_seat(by, match)
    _ensure_sizes(text, "-", "")
    game = game_in_play(match, seat)
    referee = engine.load_referee(match, game)
    line = read_line(text, referee.state.setup.seats)
    if line.verb in OVERRIDES:
        raise ValidationError("Only an ordinary move can be tried.")
    _ensure_may_enter(match, game, seat, line)
    submit_line(match, game, referee, text, get_seat(by, match))


def acting_seat(actor: Actor, match: Match) -> Seat | None:
    """Return the actor's seat, or None for an official. In a dealt game a seat comes first."""
    own = get_seat(actor, match) if match.mode == Match.Mode.DEALT else None
    return own or seat_unless_official(actor, match, "enter moves")


def _ensure_sizes(text: str, key: str, reason: str) -> None:
    if len(text) > MAX_LINE_LENGTH or len(reason) > 300 or not 0 < len(key) <= 64:
        raise ValidationError(
            f"A move has at most {MAX_LINE_LENGTH:,} characters, its reason 300, its key 1 to 64."
        )


def game_in_play(match: Match, seat: Seat | None) -> MatchGame:
    game = match.current_game()
    if game is None or match.uploaded:
        raise ValidationError("No game is being played at this table.")
    if match.score and seat and not decides_alone(match, seat):
        raise ValidationError("The result is confirmed, so only an official can change the game.")
    if game.last_number >= MAX_MOVES:
        raise ValidationError(f"A game holds at most {MAX_MOVES:,} moves. Report its score.")
    return game


def _ensure_may_name_cards(match: Match, seat: Seat | None, line: MoveLine, by: Actor) -> None:
    names_hidden_cards = match.mode == Match.Mode.DEALT and line.verb in _NAMING_CARDS
    if names_hidden_cards and seat is None and not reads_hidden_cards(by, match):
        raise PermissionDenied("You play in this event, so ask another official to move a card.")


def _ensure_may_enter(match: Match, game: MatchGame, seat: Seat | None, line: MoveLine) -> None:
    speaker = next(s for s in match.seats.all() if s.position == game.order[line.seat])
    if game.awarded or (game.finished and line.verb not in (StepKind.UNDO, "end")):
        raise ValidationError(f"The game is over. {game.ending}")
    if match.mode == Match.Mode.DEALT:
        if line.verb == StepKind.DEFINE:
            raise ValidationError("A dealt game holds only cards that the hall knows.")
        if speaker != seat and (seat or line.verb not in OVERRIDES):
            raise PermissionDenied(f"In a dealt game only {speaker} moves for {speaker}.")
    elif line.verb == CONCEDE and speaker.is_here and seat not in (None, speaker):
        raise PermissionDenied(f"{speaker} has a device at this table, and concedes from there.")
