"""Makes a bot's moves. The bot thinks outside any transaction, and then moves as a player does."""

import secrets
from contextlib import suppress
from random import Random

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from games.bots.players import BOTS
from games.core.errors import MoveRefusal
from games.core.moves import write_stable_move
from hall.errors import Conflict
from matches import engine
from matches.models import Match
from matches.requests import group_requests
from matches.services.answers import answer_requests
from matches.services.play import enter_move
from realms.models import BotPlayer, MatchClock
from realms.selectors.lessons import lesson_moment


def move_bot(match_id: int) -> None:
    """Make one move if it is the bot's turn. Entering the move enqueues the next one."""
    clock = MatchClock.objects.select_related("match__result").filter(pk=match_id).first()
    if clock is None or clock.bot_since is None or clock.bot_position is None:
        return
    match = clock.match
    seat, game = (
        match.seats.get(position=clock.bot_position),
        match.games.counted().latest("number"),
    )
    by = Actor(seat.player)
    # If the other player moves meanwhile, their move enqueues this task again.
    with suppress(Conflict):
        if asked := group_requests(game.requests.waiting()):
            # A bot agrees to anything. What proves impossible lapses.
            with suppress(MoveRefusal):
                answer_requests(match_id, asked[0].keys, agree=True, by=by)
            return
        referee, place = engine.load_referee(match, game), game.order.index(seat.position)
        if game.finished or place not in referee.rules.seats_to_act(referee.state):
            return
        if (moment := lesson_moment(match, game)) is None:
            bot = BOTS[BotPlayer.objects.get(player=seat.player).kind]
            move = bot.move(match.definition, referee.state, place, Random())
        elif (move := moment.move_for(referee.state.setup)).seat != place:
            return
        line = write_stable_move(referee.state, move)
        try:
            enter_move(match_id, line, key=secrets.token_hex(8), after=game.last_key, by=by)
        except ValidationError:
            # The other player may have conceded or left while the bot thought.
            if not Match.objects.get(pk=match_id).score:
                raise
