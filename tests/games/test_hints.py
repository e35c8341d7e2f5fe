"""Hints: legal, concrete, and blind to what the seat cannot see."""

from itertools import islice
from math import inf
from random import Random

import pytest

from games.bots import hints
from games.bots.duels import play_duels
from games.bots.hints import HintFollower, find_hint
from games.bots.lessons import walk_through
from games.bots.players import BOTS
from games.core.errors import IllegalMove
from games.core.events import seat_audience
from games.core.moves import write_move
from games.core.snapshots import take_snapshot
from games.registry import all_games, get_game
from tests.games.scripted_game import ScriptedGame
from tests.games.test_bots import decisions
from tests.games.test_random_play import Variant, with_other_secrets


@pytest.fixture(autouse=True)
def few_tries_and_no_clock(monkeypatch):
    monkeypatch.setattr(hints, "TRIES", 8)
    monkeypatch.setattr(hints, "SECONDS", inf)


def words(game, state, seat=0):
    hint = find_hint(game, state, seat)
    return f"{hint.title}. {hint.reason}"


def in_lesson(key, line):
    """The hint in the position in which the lesson first has this move."""
    game = get_game(key)
    moments = walk_through(game).moments.values()
    return words(game, next(m.state for m in moments if write_move(m.state, m.move) == line))


def mythrel(ana, ben, *lines, rounds=0):
    table = ScriptedGame("mythrel", seed="1", decks=[ana * 20, ben * 20])
    table.play("Ana: keep", "Ben: keep", *["Ana: end", "Ben: end"] * rounds, *lines)
    return words(table.game, table.state)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_a_hint_is_legal_and_the_same_whatever_the_seat_cannot_see(game):
    for state, seat, random in decisions(Variant(game, 2, dict(game.seatings[0].options))):
        other, before = with_other_secrets(state, seat_audience(seat), random), take_snapshot(state)
        assert words(game, state, seat) == words(game, other, seat)
        assert find_hint(game, state, seat).move in game.rules.legal_moves(state, seat)
        assert take_snapshot(state) == before


@pytest.mark.parametrize(
    ("key", "line", "hint"),
    [
        ("mythrel", "You: play Skyfall -> Bot", "Play Skyfall on Bot. It wins the game."),
        (
            "battlegrounds",
            "You: respond Desperate Defense -> Gryphon Outrider",
            "Respond with Desperate Defense on Gryphon Outrider. It saves your Gryphon Outrider.",
        ),
        (
            "myth",
            "You: play Hydra",
            "Place Hydra. It raises your attack to 14 and your defense to 9, "
            "and so far you deal 9 damage and take 2.",
        ),
        (
            "mon",
            "You: defend Wicket",
            "Defend with Wicket. Its shield of 7 is your best chance: against any card of the "
            "deck, it wins about 7 in 10.",
        ),
        (
            "challenge",
            "You: play AD",
            "Play A♦. The Ace sends their soldiers back to hand, and you lead by 23 to 0, which "
            "wins 3 cards if it lasts to your turn.",
        ),
    ],
)
def test_a_reason_says_what_the_move_does(key, line, hint):
    assert in_lesson(key, line) == hint


def test_an_attack_says_who_falls_and_who_survives():
    lines = "Ana: play Moor Giant", "Ana: end", "Ben: play Wicket Guard", "Ben: end"
    hint = mythrel(["Moor Giant"], ["Wicket Guard"], *lines, "Ana: play Moor Giant", rounds=4)
    assert hint == (
        "Attack Wicket Guard with Moor Giant. "
        "It defeats Wicket Guard, and your Moor Giant survives."
    )


def test_a_draw_is_counted_and_not_named_even_if_the_deck_has_only_one_name():
    hint = mythrel(["Night of Study"], ["Fen Tick"], rounds=2)
    assert hint == "Play Night of Study. It gets you 2 new cards."


def test_a_cards_question_gets_a_hint_too():
    lines = "Ana: end", "Ben: play Gale Lancer", "Ben: end", "Ana: play Crossroads Counsel"
    hint = mythrel(["Crossroads Counsel"], ["Gale Lancer"], *lines, rounds=2)
    assert hint == "Choose “Deal 3 damage to target creature”. It defeats Gale Lancer."


def test_a_long_reason_keeps_what_the_move_costs():
    clauses = ["it defeats Ox", "it gains you 1 life", "it gets you 1 new card", "you lose Imp"]
    assert hints._shortened(clauses) == ["it defeats Ox", "it gains you 1 life", "you lose Imp"]


def test_a_move_that_does_nothing_is_not_suggested():
    assert mythrel(["Whiteout"], ["Fen Tick"], rounds=3).startswith("End turn. Nothing else")


def test_a_hint_that_is_too_much_work_is_refused(monkeypatch):
    monkeypatch.setattr(hints, "MAX_WORK", 1)
    with pytest.raises(IllegalMove, match="for a hint"):
        mythrel(["Ash Rain"], ["Fen Tick"], "Ana: end", "Ben: play Fen Tick", "Ben: end", rounds=3)


@pytest.mark.parametrize("key", ["mythrel", "mon"])
def test_following_hints_beats_playing_at_random(key):
    games = play_duels(get_game(key), HintFollower(), BOTS["random"], Random(1))
    assert sum(islice(games, 5)) >= 4
