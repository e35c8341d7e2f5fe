import secrets

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import Actor
from accounts.sentences import sentence
from games.core.notation import quote
from matches import engine
from matches.access import require_seat
from matches.models import Match, Result, Seat
from matches.services.endings import score_so_far
from matches.services.games import decide_game
from matches.services.play import enter_agreed_move
from matches.services.results import store_result
from matches.services.seating import lock_match
from realms.models import OnlineMatch


@transaction.atomic
def leave_match(match_id: int, *, by: Actor) -> Match:
    """Leave an online match, losing it if it is ranked. Leaving a finished game does nothing."""
    match = lock_match(match_id)
    seat = require_seat(by, match, "leave it")
    if not OnlineMatch.objects.filter(pk=match_id).exists():
        raise ValidationError("Only a match in a realm can be left. Concede this one instead.")
    remove_from_game(match, seat, "has left", by=by)
    return match


def remove_from_game(match: Match, seat: Seat, how: str, *, by: Actor) -> None:
    """Take a seat out of the game, which may go on. The caller holds the match's lock.

    An invited best of three ends there, with the games that were won so far.
    """
    _take_out(match, seat, how, by)
    if match.best_of > 1 and not match.result and OnlineMatch.objects.filter(pk=match.pk).exists():
        store_result(
            match, score_so_far(match), Result.Status.CONFIRMED, by=by, reason="A player left."
        )


def _take_out(match: Match, seat: Seat, how: str, by: Actor) -> None:
    game = match.games.counted().latest("number")
    referee, place = engine.load_referee(match, game), game.order.index(seat.position)
    rules, state = referee.rules, referee.state
    if match.score or game.finished or rules.is_out(state, place):
        return
    if len(game.order) > 2:
        line = f"{quote(state.seats[place].name)}: concede"
        key, why = secrets.token_hex(8), f"The player {how}"
        enter_agreed_move(match, line, key=key, reason=why, seat=None, by=by)
        return
    online_match, other = OnlineMatch.objects.filter(pk=match.pk).first(), 1 - seat.side
    note, name = sentence("{} {}", seat, how), match.side_sentence(other)
    if rules.is_out(state, 1 - place):
        decide_game(
            match, game, [], sentence("{}, and {} has conceded: both lose.", note, name), by=by
        )
    elif online_match and not online_match.realm_of(match).ranked:
        decide_game(match, game, [0, 1], sentence("{}. Nobody loses this game.", note), by=by)
    else:
        decide_game(match, game, [other], sentence("{}: {} wins.", note, name), by=by)
