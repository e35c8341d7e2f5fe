"""Whatever a judge moves or adjusts, the game refuses it in words or can still be finished."""

from contextlib import suppress
from itertools import islice
from random import Random

import pytest

from games.core.errors import MoveRefusal
from games.core.moves import write_move_part
from games.core.notation import quote
from games.core.referee import Referee
from games.core.references import zone_reference
from games.core.simulation import MAX_MOVES, play_to_end, random_move, random_setups
from games.registry import all_games
from tests.games.battlegrounds.table import Table
from tests.games.myth.test_play import DECKS, place, table


def random_override(rules, state, random):
    if random.random() < 0.5:
        source, to = random.choice([z for z in state.zones if z.pieces]), random.choice(state.zones)
        name = quote(random.choice(source.pieces).card.name)
        return f"move {name} from {zone_reference(state, source)} -> {zone_reference(state, to)}"
    seat = random.choice(state.seats)
    holder = random.choice([seat, *(rules.in_play(state, seat.id) if rules.piece_values else ())])
    key = random.choice(rules.totals if holder is seat else rules.piece_values)
    return f"adjust {write_move_part(state, holder)} -> {key} {random.choice(['1', '+3', '-2'])}"


@pytest.mark.parametrize("game", all_games(), ids=lambda g: g.key)
def test_an_overruled_game_can_be_played_to_its_end(game):
    random = Random(game.key)
    for setup in islice(random_setups(game, random, 2, {}), 25):
        referee = Referee.begin(game, setup, game.samples.catalog)
        for _ in range(20):
            if not referee.state.outcome:
                referee.make(random_move(game.rules, referee.state, random))
            with suppress(MoveRefusal):
                referee.submit(f"Ana: {random_override(game.rules, referee.state, random)}")
        assert play_to_end(game.rules, referee.state, random) < MAX_MOVES


def test_a_battlegrounds_item_cannot_be_given_damage():
    Table(ana=["Gold Coffer"]).refuses("Ben: adjust Gold Coffer -> damage 1", "no-health")


def test_a_myth_player_whose_hand_was_emptied_is_skipped():
    game = table("Ares").play(*["Ana: move ? from Ben/hand -> Ben/deck"] * 12)
    assert game.seats_to_act() == ["Ana"]
    place(game, "Ajax", "Achilles").play("Ana: score")
    assert game.totals("health") == [80, 65]


@pytest.mark.parametrize(
    "moved",
    ["Ares from Ana/holder -> Ana/leader", "Odin from Ben/leader -> Ana/leader",
     "Zeus from Ana/leader -> Ana/holder", "Zeus from Ana/leader -> Ana/hand"],
)  # fmt: skip
def test_myths_leaders_and_characters_never_trade_places(moved):
    game = table("Ares", decks=[DECKS["Greek"], DECKS["Norse"]])
    assert game.refused(f"Ana: move {moved}").rule == "leader"
