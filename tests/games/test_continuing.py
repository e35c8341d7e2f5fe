"""Playing on from a position, in every game."""

from random import Random

import pytest

from games.bots.knowledge import SeatKnowledge
from games.core import storage
from games.core.continuing import continue_from
from games.core.events import seat_audience
from games.core.history import replay_steps
from games.core.referee import Referee
from games.core.simulation import MAX_MOVES, play_to_end, random_move, random_setups
from games.core.snapshots import copy_state, take_snapshot
from games.core.views import ALL_SEEING, SPECTATOR, build_view
from games.presets import preset_decks
from games.registry import all_games
from tests.games.table_play import table_moves

pytestmark = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)


def dealt_positions(game, count=6):
    random, seating = Random(game.key), game.seatings[0]
    setups = random_setups(game, random, 2, dict(seating.options))
    while count:
        referee = Referee.begin(game, next(setups), game.samples.catalog)
        for _ in range(random.randrange(5, 40 * count)):
            if not referee.state.outcome:
                before = copy_state(referee.state)
                referee.make(random_move(game.rules, referee.state, random))
        if not before.paused:
            count -= 1
            yield before


def continued(game, state, viewer):
    presets = [list(map(game.samples.catalog.find, deck.main)) for deck in preset_decks(game)]
    names = state.setup.seats
    return continue_from(game, state, viewer, names=names, seed="new", presets=presets)


def test_the_opening_is_the_position_and_replays_as_it(game):
    for state in dealt_positions(game):
        referee = continued(game, state, ALL_SEEING)
        events = storage.decode_events(game, storage.encode(referee.steps[0].events))
        referee.steps[0].events[:] = events
        expected = take_snapshot(state)
        for each in (referee.state, replay_steps(referee.state.setup, referee.steps)):
            found = take_snapshot(each)
            assert (found.zones, found.seats) == (expected.zones, expected.seats)
            assert (found.values, found.ongoing) == (expected.values, expected.ongoing)


def test_the_viewer_sees_what_they_saw_and_nothing_depends_on_what_they_did_not(game):
    differed = 0
    for state in dealt_positions(game):
        viewer = seat_audience(0)
        referee = continued(game, state, viewer)
        assert build_view(game.rules, referee.state, viewer) == build_view(
            game.rules, state, viewer
        )
        other = SeatKnowledge(game, state, 0).guess_position(Random(1))
        differed += take_snapshot(other).zones != take_snapshot(state).zones
        assert continued(game, other, viewer).steps == referee.steps
    assert differed


def test_a_game_goes_on_to_its_end_from_a_dealt_position_or_a_physical_tables(game):
    at_a_table = [copy_state(state) for state, _, _ in table_moves(game, 2, listed=False)]
    playable = 0
    for state in [*dealt_positions(game, 3), *at_a_table[:: len(at_a_table) // 12 + 1]]:
        state = continued(game, state, SPECTATOR).state
        if game.rules.legal_moves(state, game.rules.seats_to_act(state)[0]):
            playable += 1
            assert play_to_end(game.rules, state, Random(0)) < MAX_MOVES
    assert playable > 4
