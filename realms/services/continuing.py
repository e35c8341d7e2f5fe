"""Starts a game against a bot from a position of a replay."""

import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import Actor
from cards.selectors import catalog
from games.core.continuing import continue_from
from games.core.errors import MoveRefusal
from games.core.history import replay_steps
from games.core.referee import Referee
from games.core.state import State
from matches.models import Match, MatchGame
from matches.replay import Replay
from matches.services.games import start_game_at
from realms.deck_pool import DeckPool, PlayableDeck
from realms.models import OnlineMatch
from realms.registry import get_realm
from realms.services.lobby import seat_players
from realms.services.practice import begin_practice

BOT = "lookahead"
#: How far back to look for a position that can be played on from.
MAX_STEPS_BACK = 20


def may_play_on(game: MatchGame) -> bool:
    """A game in play cannot be, since trying out its position would be coaching."""
    return game.over and len(game.order) == 2


@transaction.atomic
def play_on(replay: Replay, move: int, seat: int, *, by: Actor) -> Match:
    """Take this seat of the replay's game after this move, against a bot in the other.

    The player knows what they saw in the replay, and the rest is dealt afresh.
    """
    if not may_play_on(replay.game):
        raise ValidationError("Only a game of two players that is over can be played on.")
    if seat not in (0, 1) or not 0 <= move <= replay.last:
        raise ValidationError(f"The seats are 0 and 1, and the moves 0 to {replay.last}.")
    game = replay.match.definition
    pool = DeckPool(game, get_realm(game))
    players = begin_practice(game, BOT, by=by)
    order = [1, 0] if seat else [0, 1]
    referee = _opening(replay, move, pool, [players[position].name for position in order])
    decks = [PlayableDeck()] * 2
    match = seat_players(pool, OnlineMatch.Kind.BOT, players, decks, replay.setup.options)
    start_game_at(match.pk, order, referee)
    return match


def _opening(replay: Replay, move: int, pool: DeckPool, names: list[str]) -> Referee[Any]:
    """Go back from the end, from a card's question, and from dice that a table was reporting."""
    game, cards = pool.game, catalog(pool.game)
    presets = (
        [[cards.find(name) for name in deck.main] for deck in pool.presets]
        if game.deck_rules
        else []
    )
    for last in range(move, max(move - MAX_STEPS_BACK, -1), -1):
        state: State[Any] = replay_steps(replay.setup, replay.steps[: last + 1], cards)
        if state.outcome or state.paused:
            continue
        try:
            referee = continue_from(
                game, state, replay.viewer, names=names, seed=secrets.token_hex(16), presets=presets
            )
        except MoveRefusal as refusal:
            raise ValidationError(str(refusal)) from refusal
        if game.rules.legal_moves(referee.state, game.rules.seats_to_act(referee.state)[0]):
            return referee
    raise ValidationError("The hall cannot play on from this move. Try an earlier one.")
