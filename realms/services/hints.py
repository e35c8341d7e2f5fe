"""Gives hints to a player who faces a bot."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError

from accounts.actors import Actor
from accounts.limits import CAREFUL_HINTS, HINTS
from games.bots.hints import Hint, find_hint
from games.bots.lessons import Moment
from games.core.game import AnyGame
from games.core.setup import Setup
from games.core.state import State
from games.core.views import move_options
from hall.errors import RateLimited
from matches import engine
from matches.access import require_seat
from matches.models import Match
from realms.selectors.lessons import lesson_moment
from realms.table import has_bot


@dataclass(frozen=True)
class Suggestion:
    #: The key of the last move before it.
    after: str
    line: str
    #: The stable references of what a player taps to make it.
    subjects: list[str]
    target: str | None
    title: str
    reason: str


def ask_for_hint(match: Match, *, by: Actor) -> Suggestion:
    """Suggest the actor's next move. In a lesson it is the coach's."""
    seat = require_seat(by, match, "ask for a hint")
    if not has_bot(match):
        raise PermissionDenied("There are hints only in a game against a bot.")
    game = match.current_game()
    if game is None or game.finished or match.score:
        raise ValidationError("The game is over, so there is no move to suggest.")
    definition, place = match.definition, game.order.index(seat.position)
    state, moment = engine.load_referee(match, game).state, lesson_moment(match, game)
    if place not in definition.rules.seats_to_act(state) or (moment and not moment.text):
        raise ValidationError("It is the bot’s move. Ask again when it is yours.")
    if moment:
        return coachs_suggestion(definition, moment, state.setup, game.last_key)
    HINTS.hit(f"player {seat.player_id}")
    hint = find_hint(definition, state, place, hasty=_is_hall_busy())
    return _suggestion(hint, state, game.last_key)


def coachs_suggestion(game: AnyGame, moment: Moment, setup: Setup, after: str) -> Suggestion:
    move = moment.move_for(setup)
    title = game.advice.title(game.rules, moment.state, move)
    return _suggestion(Hint(move, title, moment.text), State(setup), after)


def _suggestion(hint: Hint, state: State[Any], after: str) -> Suggestion:
    (offer,) = move_options(state, [hint.move], stable=True)
    return Suggestion(after, offer.line, offer.subjects, offer.target, hint.title, hint.reason)


def _is_hall_busy() -> bool:
    try:
        CAREFUL_HINTS.hit("")
    except RateLimited:
        return True
    return False
