"""Conceding where the other player must still finish off the idle seat."""

import pytest

from tests.games.mythrel.test_rules import Table, decks_of


def test_by_default_conceding_ends_the_game():
    assert Table().play("Ben: concede").state.outcome.winners == (0,)


def test_an_idle_seat_passes_at_once_and_draws_nothing():
    game = Table(concede="idles").play("Ben: concede", "Ana: end", "Ana: play Open Library")
    assert (game.state.outcome, game.state.values["turn"]) == (None, 3)
    assert game.counts("hand") == [8, 6]
    assert game.refuses("Ben: concede").rule == "out"


def test_conceding_on_ones_own_turn_ends_it():
    game = Table(concede="idles").play("Ana: concede")
    assert game.state.values["active"] == 1


@pytest.mark.parametrize("lines", [["Ana: concede", "Ben: keep"], ["Ben: keep", "Ana: concede"]])
def test_conceding_during_the_mulligans_keeps_the_hand(lines):
    game = Table(mana=None, concede="idles").play(*lines)
    assert (game.state.values["turn"], game.state.values["active"]) == (2, 1)


def test_an_idle_seats_creatures_still_block_and_strike_back():
    game = Table(["Quarry Ox"], ["Stone Warden"], concede="idles").play("Ben: concede")
    assert "Blocker" in str(game.refuses("Ana: attack Quarry Ox -> Ben"))
    game.play("Ana: attack Quarry Ox -> Stone Warden")
    assert game.body("Quarry Ox") == (3, 4, 1)


def test_finishing_off_the_idle_seat_wins():
    game = Table(concede="idles").play("Ana: adjust Ben -> life 3", "Ben: concede")
    assert game.play("Ana: play Hurled Coal -> Ben").state.outcome.winners == (0,)


@pytest.mark.parametrize(
    "lines",
    [
        ["Ana: concede"],
        ["Ana: end"],
        ["Ana: adjust Ana -> life 5", "Ana: adjust Ben -> life 5", "Ana: force play Shared Ruin"],
    ],
    ids=["concedes too", "runs out of cards", "falls with the idle seat"],
)
def test_if_the_other_player_fails_to_finish_both_lose(lines):
    decks = [["Shared Ruin"] * 7, decks_of(30)[1]]
    state = Table(concede="idles", decks=decks).play("Ben: concede", *lines).state
    assert (state.outcome.winners, state.outcome.tied) == ((), ())
    assert state.ending.endswith("both lose.")
