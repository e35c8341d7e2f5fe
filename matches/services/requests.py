"""Stores requests, and ends those that are not made. The caller holds the match's lock."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet

from games.core.errors import MoveRefusal
from games.core.history import StepKind
from games.core.notation import read_line
from games.core.referee import Referee
from games.core.state import State
from hall import steady
from hall.errors import Conflict
from hall.prepared import prepared
from matches import consent, engine, hooks
from matches.models import Match, MatchGame, Move, MoveRequest, Seat
from matches.rehearsal import known_position, rehearse
from matches.requests import RequestGroup, group_requests, waiting_requests
from matches.staleness import Verdict, compare, get_sight, public_words

Outcome = MoveRequest.Outcome

#: How many requests a player may have waiting, and of how many taps they may be made in all.
MAX_WAITING, MAX_TAPS = 20, 200


def ask(match: Match, game: MatchGame, referee: Referee[Any], request: MoveRequest) -> bool:
    """Store the unsaved request, or refuse an impossible one. Return False if it is needless."""
    if "," in request.key:
        raise ValidationError("The key of a request cannot have a comma.")
    waiting = list(game.requests.waiting().filter(seat=request.seat))
    state = referee.state
    verb = read_line(request.line, state.setup.seats).verb
    if verb == StepKind.UNDO:
        referee.submit(request.line)
        if any(row.line == request.line for row in waiting):
            return False
    elif not _pin(match, _known_to(match, game, state, request.seat), request, verb, waiting):
        return False
    groups = group_requests([*waiting, request])
    if len(groups) > MAX_WAITING or len(waiting) >= MAX_TAPS:
        raise ValidationError(
            f"You can have {MAX_WAITING} requests waiting, of {MAX_TAPS} taps in all. "
            "Wait for an answer, or withdraw one."
        )
    request.save()
    _regroup(match, game, state, next(each for each in groups if each.last is request))
    announce(match, game)
    return True


def _pin(
    match: Match, known: State[Any], request: MoveRequest, verb: str, waiting: list[MoveRequest]
) -> bool:
    """Rewrite the line so that it keeps its meaning. Return False if it is redundant."""
    try:
        # A tap on a value is judged with the taps before it: +1 and then -1 is possible at 0.
        step = rehearse(match, known, request.line, live=verb != StepKind.ADJUST).step
        if step is None:
            return False
        request.line = step.line
        if verb == StepKind.ADJUST:
            group = next(g for g in group_requests([*waiting, request]) if g.last is request)
            rehearse(match, known, group.line)
    except MoveRefusal:
        # In a dealt game only the real cards can tell, and they are asked once all have agreed.
        if match.mode == Match.Mode.TABLE or verb == StepKind.ADJUST:
            raise
    else:
        request.pinned = True
    return True


def review_requests(match: Match, game: MatchGame, state: State[Any], move: Move) -> None:
    """After a move, let the requests lapse that it has made impossible, or would change."""
    for group in group_requests(waiting_requests(game.pk)):
        if game.finished:
            lapse(group, state, "The game is over.")
        elif why := _obstacle(match, game, state, group, move):
            lapse(group, state, why)


def _obstacle(
    match: Match, game: MatchGame, state: State[Any], group: RequestGroup, move: Move
) -> str:
    request = group.last
    changed = not request.pinned
    if request.pinned and read_line(request.line, state.setup.seats).verb == StepKind.FORCE:
        sight = get_sight(game, request.after, (), None)
        changed = compare(match, game, state, request.line, sight, request.seat) is not Verdict.SAME
    if changed:
        return f"The game has moved on. {public_words(match, game, [move])}".strip()
    try:
        rehearse(match, _known_to(match, game, state, request.seat), group.line)
    except MoveRefusal as refusal:
        return refusal.message
    return ""


def lapse_requests(match: Match, why: str) -> None:
    """Let every waiting request of the match lapse."""
    if groups := group_requests(_waiting_in_match(match.pk)):
        state = engine.load_referee(match, groups[0].last.game).state
        for group in groups:
            lapse(group, state, why)


@prepared
def _waiting_in_match(match_id: int) -> QuerySet[MoveRequest]:
    return MoveRequest.objects.filter(game__match=match_id).waiting().select_related("game")


def lapse(group: RequestGroup, state: State[Any], why: str) -> None:
    words = f"Your request for {group.describe(state)} has lapsed. {why}"
    end_request(group, Outcome.LAPSED, words)


def withdraw(group: RequestGroup, state: State[Any]) -> None:
    end_request(group, Outcome.WITHDRAWN, f"You withdrew: {group.describe(state)}.")


def take_back(
    match: Match, game: MatchGame, state: State[Any], request: MoveRequest, sender: Seat | None
) -> bool:
    """Withdraw the one tap that an undo names. Return False if it had come to nothing already."""
    if sender is None or request.seat_id != sender.pk:
        raise PermissionDenied("Only whoever asked can withdraw a request. You can refuse it.")
    if request.outcome == Outcome.MADE:
        raise Conflict("That tap has been made, as one move with others. Undo that move.")
    if request.outcome:
        return request.outcome == Outcome.WITHDRAWN
    groups = group_requests(game.requests.waiting().filter(seat=sender))
    group = next(each for each in groups if request in each.rows)
    withdraw(RequestGroup([request]), state)
    if rest := [row for row in group.rows if row != request]:
        _regroup(match, game, state, RequestGroup(rest))
    announce(match, game)
    return True


def _regroup(match: Match, game: MatchGame, state: State[Any], group: RequestGroup) -> None:
    """A tap has come or gone. Whoever had agreed to the old sum is asked about the new one."""
    last = group.last
    line = read_line(last.line, state.setup.seats)
    awaits = consent.sides_to_ask(match, game, last.seat, line, last.vouched) or last.awaits
    if any(row.awaits != awaits for row in group.rows):
        await_sides(group, awaits)
    drop_if_cancelled(group, state)


def await_sides(group: RequestGroup, sides: list[int]) -> None:
    MoveRequest.objects.filter(pk__in=[row.pk for row in group.rows]).update(awaits=sides)


def drop_if_cancelled(group: RequestGroup, state: State[Any]) -> None:
    if group.amount == 0:
        words = f"Your taps cancel out, and leave {group.describe(state)} as it is."
        end_request(group, Outcome.WITHDRAWN, words)


def end_request(group: RequestGroup, outcome: MoveRequest.Outcome, words: str) -> None:
    MoveRequest.objects.filter(pk__in=[row.pk for row in group.rows]).update(
        outcome=outcome, words=words, ended_with=group.last.key, ended_at=steady.now()
    )


def announce(match: Match, game: MatchGame) -> None:
    match.touch()
    hooks.game_changed(match, game)


def _known_to(match: Match, game: MatchGame, state: State[Any], seat: Seat) -> State[Any]:
    return known_position(match, state, game.order.index(seat.position))
