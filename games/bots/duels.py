"""Plays bots against each other, to measure their strength."""

from collections.abc import Iterator
from random import Random

from games.bots.players import Bot
from games.core.game import AnyGame
from games.core.referee import Referee
from games.core.simulation import random_setups


def play_duels(game: AnyGame, bot: Bot, opponent: Bot, random: Random) -> Iterator[bool]:
    """Play games with the sample decks forever, and yield whether `bot` won each.

    The game has its usual seating. The bot takes each side in turn, and `opponent` all the others.
    """
    for number, setup in enumerate(random_setups(game, random, *game.complete_table(None, {}))):
        referee = Referee.begin(game, setup, game.samples.catalog)
        state, rules, ours = referee.state, referee.rules, number % len(set(setup.teams))
        while not state.outcome:
            seat = rules.seats_to_act(state)[0]
            mover = bot if setup.teams[seat] == ours else opponent
            rules.apply(state, mover.move(game, state, seat, random))
        yield any(setup.teams[seat] == ours for seat in state.outcome.winners)
