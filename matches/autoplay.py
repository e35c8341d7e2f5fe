"""Plays stored matches through the real services, for the demo and the benchmarks."""

import secrets
from random import Random

from msgspec.structs import replace

from accounts.actors import SYSTEM, Actor
from games.bots.players import BOTS
from games.core.referee import Referee
from games.core.simulation import MAX_MOVES
from matches import engine
from matches.models import Match
from matches.services.games import start_game
from matches.services.play import enter_move
from matches.services.results import confirm_result


def play_match(match_id: int, random: Random) -> None:
    """Play games until the match is decided, and confirm its result."""
    while (result := Match.objects.get(pk=match_id).result) is None:
        play_game(match_id, random)
    confirm_result(match_id, result.number, by=SYSTEM)


def play_game(match_id: int, random: Random, bot: str = "greedy", moves: int = MAX_MOVES) -> None:
    """Enter a bot's moves for every seat, until the game ends or has had `moves` moves.

    For a physical table the cards are dealt in memory. That needs a game that has not begun, a deck
    list for each seat, and rules with no dice.
    """
    game = start_game(match_id, by=SYSTEM)
    match, key = game.match, game.last_key
    actors = {seat.position: Actor.of(seat.player) for seat in match.seats.all()}
    referee = engine.load_referee(match, game)
    if match.mode == Match.Mode.TABLE:
        setup = replace(referee.state.setup, seed=str(random.random()))
        referee = Referee.begin(match.definition, setup, referee.state.catalog)
    for _ in range(moves):
        if referee.state.outcome:
            return
        seat = referee.rules.seats_to_act(referee.state)[0]
        line = referee.make(BOTS[bot].move(match.definition, referee.state, seat, random)).line
        by = actors[game.order[seat]]
        key = enter_move(match_id, line, key=secrets.token_hex(8), after=key, by=by).key
