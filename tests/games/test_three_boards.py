"""What the boards of MYTH, Challenge and MON show, without a browser."""

from random import Random

import pytest
from django.template.loader import render_to_string

from games.core.simulation import random_move
from games.core.views import SPECTATOR, build_view
from games.registry import get_game
from tests.games.scripted_game import ScriptedGame


def board(sitting):
    seen = build_view(sitting.referee.rules, sitting.state, SPECTATOR)
    key = sitting.game.key
    context = {"game": sitting.game, "view": seen, "seats": seen.seats, "live": False}
    return render_to_string(
        "matches/_board.html", {**context, "template": f"matches/boards/{key}.html"}
    )


def dealt(key, seats=2, **options):
    decks = [deck.main for deck in get_game(key).samples.decks[:seats]]
    return ScriptedGame(key, seats, seed="boards", decks=decks, **options)


@pytest.mark.parametrize(
    ("key", "seats", "options"),
    [
        ("myth", 4, {}),
        ("challenge", 2, {"sour_joker": "on"}),
        ("mon", 2, {"silhouette_truce": "on"}),
    ],
)
def test_a_spectator_sees_every_card_in_play_and_no_hidden_one(key, seats, options):
    game, random = dealt(key, seats, **options), Random(1)
    rules, state = game.referee.rules, game.state
    while not state.outcome:
        game.referee.make(random_move(rules, state, random))
        html = board(game)
        drawn = {p for p in state.pieces.values() if f'data-name="{p.card.name}"' in html}
        assert {p for seat in state.seats for p in rules.in_play(state, seat.id)} <= drawn
        assert all(piece.audience & SPECTATOR for piece in drawn)


def test_a_finished_mon_shows_its_last_battle():
    game, random = dealt("mon"), Random(1)
    while not game.state.outcome:
        game.referee.make(random_move(game.referee.rules, game.state, random))
    assert "Last battle" in board(game)


def test_a_board_says_when_it_shows_sample_cards():
    game = ScriptedGame("myth")
    assert "unofficial sample" not in board(game)
    assert "unofficial sample" in board(game.play("Ana: play Ares"))
