"""A physical table with cards already in play, for tests that read like a game."""

import pytest
from msgspec.structs import replace

from games.battlegrounds.game import GAME
from games.battlegrounds.position import in_play
from games.core.cards import MemoryCatalog
from games.core.errors import MoveRefusal
from games.core.referee import Referee
from games.core.references import find_pieces, find_seat
from games.core.snapshots import take_snapshot
from games.core.views import SPECTATOR, log_sentences, table_move_options


def card(name, kind, text="", **cells):
    return GAME.schema.read({"name": name, "type": kind, "text": text, **cells})


def without_factions(*names):
    """Sample cards that may then share a deck."""
    return [replace(GAME.samples.catalog.find(name), faction="Factionless") for name in names]


class Table:
    """`Table(ana=["Elite Succubus"], ben=[])`, in Ana's first upkeep. `honor=5` is everyone's."""

    def __init__(self, *, cards=(), options=None, decks=(), honor=0, live=False, **fields):
        fields = {"ana": [], "ben": [], **fields}
        catalog = MemoryCatalog(cards, behind=GAME.samples.catalog)
        names = [name.title() for name in fields]
        setup = GAME.set_up(names, catalog, options=options, decks=decks)
        self.referee, self.live = Referee.begin(GAME, setup, catalog), live
        for seat, held in zip(names, fields.values(), strict=True):
            self.play(*(f"{seat}: move {name} from deck -> field" for name in held))
            self.play(*[f"{seat}: adjust {seat} -> honor {honor}"] * bool(honor))

    def play(self, *lines):
        for line in lines:
            self.referee.submit(line, live=self.live)
        return self

    def refuses(self, line, rule=None):
        before = take_snapshot(self.referee.state)
        with pytest.raises(MoveRefusal) as caught:
            self.play(line)
        assert rule in (None, getattr(caught.value, "rule", caught.value.kind)), caught.value
        assert take_snapshot(self.referee.state) == before
        return caught.value

    @property
    def state(self):
        """As it will be if nobody says more."""
        return self.referee.state_after_passes()

    def __getitem__(self, ref):
        """The values of a seat, or of a card in play."""
        state = self.state
        holder = find_seat(state, ref) or find_pieces(state, ref, in_play(state))[0]
        return dict(holder.values)

    def zone(self, seat, name):
        return [piece.card.name for piece in find_seat(self.state, seat).zones[name].pieces]

    def targets(self, attacker):
        lit, _ = table_move_options(self.referee.rules, self.referee.state, {})
        return {o.target for o in lit if o.verb == "attack" and o.subjects[0].endswith(attacker)}

    @property
    def log(self):
        return [
            told
            for step in self.referee.steps
            for told in log_sentences(step.events, self.referee.state.setup, SPECTATOR)
        ]
