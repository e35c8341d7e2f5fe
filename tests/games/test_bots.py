from itertools import islice
from random import Random

import pytest

from games.bots.duels import duels
from games.bots.imagining import Knowledge
from games.bots.players import BOTS, LookaheadBot
from games.core import storage
from games.core.events import only
from games.core.moves import write_move
from games.core.snapshots import snapshot
from games.core.views import view
from games.registry import all_games, get_game
from tests.games.test_random_play import Variant, with_other_secrets

every_seating = pytest.mark.parametrize(
    "variant",
    [Variant(game, s.seats, dict(s.options)) for game in all_games() for s in game.seatings],
    ids=str,
)


def decisions(variant):
    for referee, random in islice(variant.positions(every=11), 6):
        yield referee.state, referee.rules.acting(referee.state)[0], random


@every_seating
def test_a_bot_makes_the_same_legal_move_whatever_it_cannot_see(variant):
    game, bot = variant.game, LookaheadBot(depth=2, tries=0)
    for state, seat, random in decisions(variant):
        other, before = with_other_secrets(state, only(seat), random), snapshot(state)
        move, other_move = (bot.move(game, each, seat, Random(1)) for each in (state, other))
        assert write_move(state, move) == write_move(other, other_move)
        assert move in game.rules.legal_moves(state, seat)
        assert snapshot(state) == before


@every_seating
def test_an_imagined_position_looks_the_same_from_the_seat(variant):
    game = variant.game
    for state, seat, random in decisions(variant):
        world = Knowledge(game, state, seat).imagine(random)
        seen, imagined = (view(game.rules, each, only(seat)) for each in (state, world))
        assert storage.encode(imagined) == storage.encode(seen)
        assert world.setup.seed != state.setup.seed


@pytest.mark.parametrize("key", ["mythrel", "battlegrounds", "challenge"])
def test_looking_ahead_beats_playing_at_random(key):
    games = duels(get_game(key), BOTS["greedy"], BOTS["random"], Random(1))
    assert sum(islice(games, 10)) >= 8
