"""Answers waiting requests, and settles those that nobody is left to answer."""

from collections.abc import Collection

from django.db import transaction

from accounts.actors import Actor
from games.core.errors import MoveRefusal
from hall.errors import Conflict
from matches import engine
from matches.access import get_seat, log_own_ruling
from matches.models import Match, MatchGame, MoveRequest, Seat
from matches.requests import RequestGroup, group_requests
from matches.services import requests
from matches.services.moves import JUDGES_DECISION, EnteredMove, store_move
from matches.services.play import acting_seat, game_in_play
from matches.services.presence import note_presence
from matches.services.seating import lock_match

Outcome = MoveRequest.Outcome

#: The reason beside a line that its asker vouched for, once those who were asked had gone.
VOUCHED = "Vouched for, since a phone that was asked had left"
_ENDED = {
    Outcome.MADE: "That request has been made already.",
    Outcome.REFUSED: "That request has been refused already.",
    Outcome.WITHDRAWN: "That request has been withdrawn or changed.",
    Outcome.LAPSED: "That request has lapsed, since the game has moved on.",
}


def answer_requests(match_id: int, keys: Collection[str], *, agree: bool, by: Actor) -> EnteredMove:
    """Agree to exactly these requests, or refuse them. An asker's own refusal withdraws them.

    A request is made once every side, or an official, agrees. If it then proves impossible, it
    lapses, and its `MoveRefusal` is raised.
    """
    with transaction.atomic():
        answer = _answer(lock_match(match_id), set(keys), agree, by)
    if isinstance(answer, MoveRefusal):
        raise answer
    return answer


def _answer(match: Match, keys: set[str], agree: bool, by: Actor) -> EnteredMove | MoveRefusal:
    seat, own = acting_seat(by, match), get_seat(by, match)
    note_presence(match, own)
    rows = list(MoveRequest.objects.filter(game__match=match, key__in=keys))
    if not rows or len(rows) < len(keys):
        raise Conflict("There is no such request.")
    waiting = [row for row in rows if not row.outcome]
    wanted = (Outcome.MADE,) if agree else (Outcome.REFUSED, Outcome.WITHDRAWN, Outcome.LAPSED)
    if other := next((row for row in rows if row.outcome and row.outcome not in wanted), None):
        raise Conflict(_ENDED[Outcome(other.outcome)])
    if not waiting:
        made = rows[-1].move
        return EnteredMove(made.key if made else rows[-1].game.last_key, made)
    game = game_in_play(match, seat)
    split = [
        g for g in group_requests(game.requests.waiting()) if 0 < _named(g, keys) < len(g.rows)
    ]
    # Where several sides are asked, all must agree to the same taps.
    if split and agree and len(match.sides) > 2:
        raise Conflict("That request has changed. Look at it again.")
    answer: EnteredMove | MoveRefusal = EnteredMove(game.last_key)
    for group in group_requests(waiting):
        if not agree:
            _refuse(match, game, group, own)
        # Making one request may have made the next one lapse.
        elif game.requests.waiting().filter(pk=group.last.pk).exists():
            answer = _agree(match, game, group, seat, by)
    for rest in group_requests(game.requests.waiting()) if split else ():
        requests.drop_if_cancelled(rest, engine.load_referee(match, game).state)
    requests.announce(match, match.current_game() or game)
    return answer


def _named(group: RequestGroup, keys: set[str]) -> int:
    return len(keys.intersection(group.keys))


def _refuse(match: Match, game: MatchGame, group: RequestGroup, own: Seat | None) -> None:
    state = engine.load_referee(match, game).state
    if own and own.pk == group.last.seat_id:
        requests.withdraw(group, state)
    else:
        words = f"{own or 'A judge'} refused: {group.describe(state)}."
        requests.end_request(group, Outcome.REFUSED, words)


def _agree(
    match: Match, game: MatchGame, group: RequestGroup, seat: Seat | None, by: Actor
) -> EnteredMove | MoveRefusal:
    own = get_seat(by, match)
    if own and group.awaits == [own.side]:
        seat = own
    elif seat is None:
        log_own_ruling(by, match, "grant a request")
    if seat and group.awaits != [seat.side]:
        requests.await_sides(group, [side for side in group.awaits if side != seat.side])
        return EnteredMove(game.last_key, asked=True)
    reason = group.reason or ("Agreed by all players" if seat else JUDGES_DECISION)
    return _make(match, game, group, f"{seat or 'A judge'} agreed", reason, seat, by)


def settle_for_those_gone(match: Match, asker: Seat, by: Actor) -> None:
    """Settle the asker's requests that wait only for sides whose devices have left the table.

    One that the asker vouched for is made, as it would be if it were entered now. It is the
    asker's own entry, so a result that follows from it still waits for the other sides.
    """
    gone = {s.side for s in match.seats.all() if s.away}
    gone -= {s.side for s in match.seats.all() if s.is_here}
    if not gone:
        return
    waiting = MoveRequest.objects.filter(game__match=match, seat=asker).waiting()
    for group in group_requests(waiting):
        if not gone.issuperset(group.awaits) or not waiting.filter(pk=group.last.pk).exists():
            continue
        game = match.games.get(pk=group.last.game_id)
        if all(row.vouched for row in group.rows):
            reason = f"{group.reason.rstrip('.')}. {VOUCHED}" if group.reason else VOUCHED
            _make(match, game, group, "Nobody is left to ask, so it is made", reason, asker, by)
        else:
            state = engine.load_referee(match, game).state
            requests.lapse(group, state, "Nobody is left to ask. Vouch for it, or call a judge.")
        requests.announce(match, match.current_game() or game)


def _make(
    match: Match,
    game: MatchGame,
    group: RequestGroup,
    verdict: str,
    reason: str,
    seat: Seat | None,
    by: Actor,
) -> EnteredMove | MoveRefusal:
    referee, asker = engine.load_referee(match, game), group.last.seat
    requests.end_request(group, Outcome.MADE, f"{verdict}: {group.describe(referee.state)}.")
    try:
        return store_move(
            match,
            game,
            referee,
            group.line,
            key=group.last.key,
            reason=reason,
            seat=seat,
            by=by,
            asker=None if seat == asker else asker,
        )
    except MoveRefusal as refusal:
        # The refusal of a dealt game may tell what a hand holds.
        why = refusal.message if match.mode == Match.Mode.TABLE else "It cannot be made."
        requests.lapse(group, referee.state, why)
        return refusal
