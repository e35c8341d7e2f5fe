"""What the board's motion is told of a move."""

from random import Random

import pytest
from msgspec import json

from games.core.cues import cues_of
from games.core.events import seat_audience
from games.core.simulation import random_move
from games.core.views import SPECTATOR, build_view, log_sentences
from games.registry import all_games
from tests.fixtures.boards import dealt

EFFECTS = {
    "mythrel": {"play", "move", "draw", "attack", "label", "death", "pulse", "turn"},
    "battlegrounds": {"play", "move", "draw", "aim", "label", "death", "pulse", "turn"},
    "myth": {"play", "move", "attack", "label", "call"},
    "challenge": {"play", "move", "draw", "win"},
    "mon": {"move", "label", "duel", "call"},
}


def random_moves(key, seed):
    referee, random = dealt(key, seed=seed), Random(seed)
    while not referee.state.outcome and len(referee.steps) < 150:
        referee.make(random_move(referee.rules, referee.state, random))
        yield referee, referee.steps[-1].events


@pytest.mark.parametrize("key", [game.key for game in all_games()])
def test_a_cue_names_only_cards_that_the_viewer_sees_or_is_told_of(key):
    effects = set()
    for seed in range(3):
        for referee, events in random_moves(key, seed):
            state = referee.state
            for viewer in (SPECTATOR, seat_audience(0), seat_audience(1)):
                cues = cues_of(events, state, viewer)
                effects |= {cue.effect for cue in cues}
                sent = json.encode(cues).decode()
                if named := {card.name for card in state.cards.values() if card.name in sent}:
                    view = build_view(referee.rules, state, viewer)
                    known = json.encode([view, log_sentences(events, state.setup, viewer)]).decode()
                    assert {name for name in named if name not in known} == set()
    assert effects >= EFFECTS.get(key, set())


def test_a_blow_that_does_nothing_says_so():
    words = {
        cue.words
        for referee, events in random_moves("myth", 0)
        for cue in cues_of(events, referee.state, SPECTATOR)
    }
    assert "No damage" in words
    assert "−0" not in words
