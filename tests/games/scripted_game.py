"""A game that a test plays line by line, with the sample cards."""

from pathlib import Path

import pytest

from games.core.cards import MemoryCatalog
from games.core.errors import MoveRefusal
from games.core.judging import judge_record
from games.core.referee import Referee
from games.core.simulation import SEAT_NAMES
from games.core.snapshots import take_snapshot
from games.core.views import SPECTATOR, log_sentences, move_options
from games.registry import get_game


class ScriptedGame:
    def __init__(self, key, seats=2, *, seed=None, decks=(), deck=None, cards=(), **options):
        self.game = get_game(key)
        catalog = MemoryCatalog(cards, behind=self.game.samples.catalog)
        setup = self.game.set_up(
            SEAT_NAMES[:seats], catalog, options=options, seed=seed, decks=decks, shared_deck=deck
        )
        self.referee = Referee.begin(self.game, setup, catalog)

    @property
    def state(self):
        return self.referee.state

    def play(self, *lines):
        for line in lines:
            self.referee.submit(line)
        return self

    def refused(self, line):
        """The refusal, which must leave the position as it was."""
        before = take_snapshot(self.state)
        with pytest.raises(MoveRefusal) as caught:
            self.referee.submit(line)
        assert take_snapshot(self.state) == before
        return caught.value

    def seat(self, name):
        return self.state.seats[SEAT_NAMES.index(name)]

    def totals(self, key):
        return [self.referee.rules.seat_totals(self.state, s.id)[key] for s in self.state.seats]

    def cards(self, zone):
        """The names in `Ana/hand` or in a shared zone, without the cards that nobody has named."""
        owner, _, name = zone.rpartition("/")
        zones = self.seat(owner).zones if owner else self.state.shared
        return [piece.card.name for piece in zones[name].pieces if piece.named]

    def seats_to_act(self):
        return [SEAT_NAMES[seat] for seat in self.referee.rules.seats_to_act(self.state)]

    def offered(self, name, *might_hold):
        cards = [self.state.catalog.find(card) for card in might_hold]
        moves = self.referee.rules.legal_moves(self.state, self.seat(name).id, cards)
        return sorted(offer.line.partition(": ")[2] for offer in move_options(self.state, moves))

    def winners(self):
        return [SEAT_NAMES[seat] for seat in self.state.outcome.winners]

    def log(self, viewer=SPECTATOR):
        return " ".join(
            text
            for step in self.referee.steps
            for text in log_sentences(step.events, self.state.setup, viewer)
        )


def judge_example(name):
    """The rules, and the position at the end of a record that must be legal."""
    text = (Path(__file__).parent / "examples" / name).read_text(encoding="utf-8")
    judged = judge_record(text, lambda game: game.samples.catalog)
    assert judged.refusal is None
    return judged.referee.rules, judged.state
