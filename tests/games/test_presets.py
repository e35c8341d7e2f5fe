from collections import Counter
from itertools import combinations

import pytest

from games.core.decks import ResolvedLine
from games.presets import preset_decks
from games.registry import all_games, get_game

DECK_GAMES = [game for game in all_games() if game.deck_rules]
each_game = pytest.mark.parametrize("game", DECK_GAMES, ids=lambda game: game.key)


def lines_of(game, names, sideboard):
    for name, count in Counter(names).items():
        printings = [printing for card, printing in game.samples.printings if card.name == name]
        yield ResolvedLine(name, count, sideboard, game.samples.catalog.find(name), printings)


@each_game
def test_every_preset_is_legal(game):
    assert preset_decks(game)
    for deck in preset_decks(game):
        lines = [*lines_of(game, deck.main, False), *lines_of(game, deck.sideboard, True)]
        assert game.deck_rules.judge(lines, game.deck_rules.formats[0]).problems == (), deck.name


@each_game
def test_any_two_presets_differ_in_a_third_of_their_cards(game):
    for one, other in combinations(preset_decks(game), 2):
        apart = (Counter(one.main) - Counter(other.main)).total()
        assert one.name != other.name
        assert apart >= len(one.main) / 3, (one.name, other.name)


def test_mythrel_has_the_28_presets_that_the_gauntlet_needs_and_none_holds_a_manual_card():
    game = get_game("mythrel")
    assert len(preset_decks(game)) >= 28
    cards = {game.samples.catalog.find(name) for deck in preset_decks(game) for name in deck.main}
    assert [card.name for card in cards if card.manual] == []


def test_a_game_without_decks_has_no_presets():
    assert preset_decks(get_game("mon")) == []
