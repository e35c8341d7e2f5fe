"""Starts a game's guided first game, and keeps the learner to its moves."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import Actor
from accounts.limits import limit_creation
from games.bots.lessons import deal_lesson, walk_through
from games.core import storage
from games.core.game import AnyGame
from games.core.history import StepKind
from games.core.lesson import BOT, LEARNER
from games.core.moves import CONCEDE
from games.core.notation import read_line
from games.core.referee import Referee
from games.core.snapshots import take_snapshot
from matches.models import Match, MatchGame
from matches.services.games import start_game_at
from realms.deck_pool import DeckPool, PlayableDeck
from realms.models import OnlineMatch, Ticket
from realms.registry import get_realm
from realms.selectors.lessons import lesson_moment
from realms.services.leaving import leave_match
from realms.services.lobby import lock_lobby, seat_players
from realms.services.practice import bot_player, unfinished_practice


@transaction.atomic
def start_lesson(game: AnyGame, *, by: Actor) -> Match:
    """Return the player's unfinished lesson, or deal a new one. They leave any queue."""
    player = by.require_player("take a lesson")
    if game.lesson is None:
        raise ValidationError(f"{game.name} has no guided game. Read its rules, and play a bot.")
    lock_lobby()
    Ticket.objects.filter(player=player, invitation=None).delete()
    # The bot that plays at random takes over if the game leaves the lesson.
    players = [player, bot_player("random")]
    if earlier := unfinished_practice(player, game, guided=True):
        if lesson_moment(earlier, earlier.games.get()):
            return earlier
        leave_match(earlier.pk, by=by)
    limit_creation(player)
    pool = DeckPool(game, get_realm(game))
    match = seat_players(pool, OnlineMatch.Kind.BOT, players, [PlayableDeck()] * 2)
    match.title, match.guided = f"{game.name} lesson", True
    match.touch("title", "guided")
    referee = deal_lesson(game, game.lesson, [each.name for each in players])
    start_game_at(match.pk, [LEARNER, BOT], referee)
    return match


def keep_to_lesson(match: Match, game: MatchGame, referee: Referee[Any]) -> None:
    """Refuse an ordinary move but the lesson's. The learner may always undo, concede or leave."""
    step, moment = referee.steps[-1], lesson_moment(match, game)
    if moment is None or moment.move is None or step.kind is not StepKind.PLAY:
        return
    definition, setup = match.definition, referee.state.setup
    if walk_through(definition).find(storage.encode(take_snapshot(referee.state))):
        return
    if read_line(step.line, setup.seats).verb == CONCEDE:
        return
    if moment.move.seat == BOT:
        raise ValidationError(f"Wait a moment: {setup.seats[BOT]} moves next.")
    wanted = definition.advice.title(definition.rules, moment.state, moment.move_for(setup))
    raise ValidationError(f"That is a legal move, but the lesson needs another: {wanted}.")
