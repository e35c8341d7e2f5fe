from random import Random

import pytest

from games.core.checkpoints import Checkpoint
from games.core.simulation import random_move
from games.core.snapshots import copy_state, take_snapshot
from games.registry import all_games
from tests.games.test_language_in_play import games
from tests.games.test_random_play import Variant

MOVES = 80


def ensure_detours_leave_no_trace(rules, state, random):
    """Play a game twice. One takes detours before each move, and returns from them."""
    twin = copy_state(state)
    for number in range(MOVES):
        if state.outcome:
            return
        start, before = Checkpoint(state), take_snapshot(twin)
        moves, events = rules.legal_moves(state, rules.seats_to_act(state)[0]), state.events[:]
        for length in (1, 5):
            for _ in range(length):
                if not state.outcome:
                    rules.apply(state, random_move(rules, state, random))
            start.restore()
            assert take_snapshot(state) == before
            assert state.events == events
        placed = {piece.id: piece for zone in state.zones for piece in zone.pieces}
        assert state.pieces == placed
        assert all(piece.zone is zone for zone in state.zones for piece in zone.pieces)
        # A move listed before the detours still works, and no cache remembers them.
        place = Random(number).randrange(len(moves))
        rules.apply(state, moves[place])
        rules.apply(twin, rules.legal_moves(twin, moves[place].seat)[place])
        assert state.events[len(events) :] == twin.take_events()
        del state.events[:-1]


@pytest.mark.parametrize(
    "variant",
    [Variant(game, s.seats, dict(s.options)) for game in all_games() for s in game.seatings],
    ids=str,
)
def test_a_checkpoint_gives_back_the_position(variant):
    for referee, random in variant.referees(2):
        ensure_detours_leave_no_trace(referee.rules, referee.state, random)


@pytest.mark.parametrize("key", ["mythrel", "battlegrounds"])
def test_a_checkpoint_takes_back_card_text(key):
    for referee, random in games(key, 2, 8, "checkpoints"):
        ensure_detours_leave_no_trace(referee.rules, referee.state, random)
