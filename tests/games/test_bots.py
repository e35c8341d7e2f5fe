from itertools import islice
from random import Random

import pytest

from games.bots.duels import play_duels
from games.bots.knowledge import SeatKnowledge
from games.bots.players import BOTS, LookaheadBot
from games.core import storage
from games.core.events import SHARED, seat_audience
from games.core.moves import write_move
from games.core.snapshots import take_snapshot
from games.core.views import build_view
from games.registry import all_games, get_game
from tests.games.test_random_play import Variant, with_other_secrets

every_seating = pytest.mark.parametrize(
    "variant",
    [Variant(game, s.seats, dict(s.options)) for game in all_games() for s in game.seatings],
    ids=str,
)


def decisions(variant):
    for referee, random in islice(variant.positions(every=11), 6):
        yield referee.state, referee.rules.seats_to_act(referee.state)[0], random


def with_other_cards(state, seat, random):
    """Unseen cards change places, and the unseen part of each other player's list changes too."""
    other = with_other_secrets(state, seat_audience(seat), random)
    for deck in other.zones:
        if deck.pool and deck.seat not in (seat, SHARED):
            name = random.choice(deck.pool)
            deck.pool = [name] * len(deck.pool)
            for piece in other.pieces.values():
                if piece.origin is deck and not piece.audience & seat_audience(seat):
                    piece.card = other.cards[name]
    return other


@every_seating
@pytest.mark.parametrize(
    "bot", [LookaheadBot(depth=2, tries=0), BOTS["greedy"]], ids=["lookahead", "greedy"]
)
def test_a_bot_makes_the_same_legal_move_whatever_it_cannot_see(variant, bot):
    game = variant.game
    for state, seat, random in decisions(variant):
        other, before = with_other_cards(state, seat, random), take_snapshot(state)
        move, other_move = (bot.move(game, each, seat, Random(1)) for each in (state, other))
        assert write_move(state, move) == write_move(other, other_move)
        assert move in game.rules.legal_moves(state, seat)
        assert take_snapshot(state) == before


@every_seating
def test_a_guess_is_the_same_whatever_the_seat_cannot_see(variant):
    game = variant.game
    for state, seat, random in decisions(variant):
        other = with_other_cards(state, seat, random)
        one, two = (SeatKnowledge(game, s, seat).guess_in_place(Random(1)) for s in (state, other))
        assert (take_snapshot(one), one.setup) == (take_snapshot(two), two.setup)


@every_seating
def test_an_imagined_position_looks_the_same_from_the_seat(variant):
    game = variant.game
    for state, seat, random in decisions(variant):
        world = SeatKnowledge(game, state, seat).guess_position(random)
        seen, imagined = (
            build_view(game.rules, each, seat_audience(seat)) for each in (state, world)
        )
        assert storage.encode(imagined) == storage.encode(seen)
        assert world.setup.seed != state.setup.seed


@pytest.mark.parametrize("key", ["mythrel", "battlegrounds", "challenge"])
def test_looking_ahead_beats_playing_at_random(key):
    games = play_duels(get_game(key), BOTS["greedy"], BOTS["random"], Random(1))
    assert sum(islice(games, 10)) >= 8
