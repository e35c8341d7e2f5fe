from hashlib import blake2b

import pytest

from games.core.dice import Dice
from games.core.events import seat_audience
from games.core.setup import Setup
from games.core.snapshots import take_snapshot
from games.core.state import State
from games.core.views import SPECTATOR, log_sentences
from games.mon.game import GAME
from tests.fixtures.boards import dealt


@pytest.mark.parametrize("nth", [0, 7, 8, 1000])
def test_a_seeds_numbers_never_change(nth):
    """Stored games resume from them, and records are judged by them."""
    block = blake2b((nth // 8).to_bytes(8, "little"), key=blake2b(b"seed").digest()).digest()
    number = int.from_bytes(block[nth % 8 * 8 :][:8], "little")
    dice = Dice("seed")
    dice.roll(500, 6)
    assert dice.roll(nth, 1_000_003) == number % 1_000_003


@pytest.mark.parametrize("count", [0, 1, 12, 54])
def test_a_deal_gives_the_cards_that_drawing_would(count):
    def table():
        state = State(Setup(game="mon", seats=("Ana",), teams=(0,), options={}, seed="seed"))
        state.define(*GAME.samples.catalog.all())
        return state, state.open("deck", stock=54, pool=list(state.cards)), state.open("hand", 0)

    dealt, *zones = table()
    dealt.deal(*zones, count)
    drawn, *zones = table()
    for _ in range(count):
        drawn.draw(*zones)
    assert take_snapshot(dealt) == take_snapshot(drawn)


def test_the_log_tells_a_draw_once_and_names_the_cards_only_to_their_holder():
    referee = dealt("mythrel", names=("Ana", "Ben"))
    state, events = referee.state, referee.steps[0].events
    hand = ", ".join(piece.card.name for piece in state.seats[0].zones["hand"].pieces)
    own, others = (log_sentences(events, state.setup, v) for v in (seat_audience(0), SPECTATOR))
    assert [told for told in own if "Ana dr" in told] == [f"Ana draws {hand}."]
    assert [told for told in others if "Ana dr" in told] == ["Ana draws 5 cards."]
