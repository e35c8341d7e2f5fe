"""What happens when a clock runs out.

The next clock starts when this is done, so a hall that was switched off costs one turn at most.
"""

import logging
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.actors import SYSTEM
from games.core.moves import write_move
from matches import engine
from matches.models import Match, MatchGame, Seat
from matches.services.endings import recorded_score
from matches.services.games import start_game
from matches.services.play import enter_settled
from matches.services.seating import locked
from realms.idling import idle_move
from realms.models import MatchClock
from realms.services.leaving import depart

logger = logging.getLogger(__name__)

#: A player whose time runs out this often, with no move of their own between, has left.
MOST_MISSED = 3
TIME_RAN_OUT = "Time ran out"
LOOK_AGAIN = timedelta(minutes=1)


def run_clocks() -> None:
    for match_id in list(_overdue().order_by("due_at").values_list("pk", flat=True)):
        try:
            run_out(match_id)
        except Exception:  # one game at fault must not stop the clocks of the others
            logger.exception("The clock of match %s could not run out", match_id)
            _put_off(match_id)


@transaction.atomic
def run_out(match_id: int) -> None:
    """Does nothing if a move, or another worker, got there first."""
    match = locked(match_id)
    if (clock := _overdue().filter(pk=match_id).first()) is None:
        return
    game, seats = match.games.latest("number"), list(match.seats.all())
    if clock.bot_position is not None:
        depart(match, seats[0], "has left", by=SYSTEM)
    elif game.finished and recorded_score(match):
        # A judge has withdrawn the result, and the match is theirs to decide.
        _overdue().filter(pk=match_id).update(due_at=None)
    elif game.finished:
        start_game(match_id, by=SYSTEM)
    elif match.event_url and not game.last_number and not any(seat.present for seat in seats):
        # Nobody has come, and a no-show is the organiser's to record.
        _put_off(match_id)
    else:
        referee = engine.resume(match, game)
        for place in referee.rules.seats_to_act(referee.state):
            # One seat's move may have ended the wait for the other.
            if MatchClock.objects.filter(pk=match_id, stretch=clock.stretch).exists():
                _move_for(match, place)


def _move_for(match: Match, place: int) -> None:
    game = match.games.latest("number")
    seat = next(seat for seat in match.seats.all() if seat.position == game.order[place])
    missed = _missed(game, seat, place) + 1
    if missed >= MOST_MISSED:
        depart(match, seat, f"let the time run out {missed} times in a row", by=SYSTEM)
        return
    referee = engine.resume(match, game)
    enter_settled(
        match,
        write_move(referee.state, idle_move(referee.rules, referee.state, place)),
        key=secrets.token_hex(8),
        reason="",
        note=f"{TIME_RAN_OUT} ({missed} of {MOST_MISSED})",
        seat=None,
        by=SYSTEM,
    )


def _missed(game: MatchGame, seat: Seat, place: int) -> int:
    moves = game.moves.filter(seat=place)
    own = moves.filter(entered_by=seat.player).aggregate(last=Max("number"))["last"] or 0
    return moves.filter(number__gt=own, entered_by=None, reason__startswith=TIME_RAN_OUT).count()


def _put_off(match_id: int) -> None:
    _overdue().filter(pk=match_id).update(due_at=timezone.now() + LOOK_AGAIN)


def _overdue() -> QuerySet[MatchClock]:
    return MatchClock.objects.filter(due_at__lte=timezone.now())
