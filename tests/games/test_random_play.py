"""What must hold in every game, at every seating, under every option."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from games.core import storage
from games.core.cards import MemoryCatalog
from games.core.errors import IllegalMove, MoveRefusal
from games.core.events import CardDrawn, CardRevealed, seat_audience
from games.core.history import replay_steps
from games.core.judging import judge_record
from games.core.moves import write_move
from games.core.notation import read_line
from games.core.pieces import Piece, SeatState
from games.core.records import Transcript
from games.core.referee import Referee
from games.core.simulation import MAX_MOVES, play_to_end, play_to_end_recorded, random_setups
from games.core.snapshots import copy_state, restore_snapshot, take_snapshot
from games.core.views import SPECTATOR, build_view, log_sentences, move_options
from games.registry import all_games


@dataclass
class Variant:
    game: object
    seats: int
    options: dict

    def __str__(self):
        options = "".join(f"-{key}={value}" for key, value in self.options.items())
        return f"{self.game.key}-{self.seats}{options}"

    def referees(self, count):
        random = Random(str(self))
        for setup in islice(random_setups(self.game, random, self.seats, self.options), count):
            yield Referee.begin(self.game, setup, self.game.samples.catalog), random

    def positions(self, games=1, every=1):
        """The referee at some of the positions of whole games."""
        for referee, random in self.referees(games):
            state, rules = referee.state, referee.rules
            while not state.outcome:
                if len(referee.steps) % every == 1 % every:
                    yield referee, random
                seat = random.choice(rules.seats_to_act(state))
                referee.make(random.choice(rules.legal_moves(state, seat)))


def variants():
    """Each seating; each other value of each option; and all of those together."""
    for game in all_games():
        fixed = {key for seating in game.seatings for key, _ in seating.options}
        free = [option for option in game.options if option.key not in fixed]
        for seating in game.seatings:
            yield Variant(game, seating.seats, dict(seating.options))
        first, last = game.seatings[0], game.seatings[-1]
        for option in free:
            for choice in option.choices[1:]:
                yield Variant(game, first.seats, {**dict(first.options), option.key: choice})
        if len(free) > 1:
            switched_on = {o.key: o.choices[-1] for o in free if o.choices[0] != "on"}
            yield Variant(game, last.seats, {**dict(last.options), **switched_on})


pytestmark = [pytest.mark.slow, pytest.mark.parametrize("variant", list(variants()), ids=str)]


def test_games_end(variant):
    for referee, random in variant.referees(25):
        assert play_to_end(referee.rules, referee.state, random) < MAX_MOVES
        outcome, teams = referee.state.outcome, referee.state.setup.teams
        assert bool(outcome.winners) != bool(outcome.tied)
        assert len({teams[seat] for seat in outcome.winners}) <= 1


def test_cards_are_conserved(variant):
    for referee, _ in variant.positions(games=2):
        state, setup = referee.state, referee.state.setup
        brought = Counter(name for deck in (*setup.decks, setup.shared_deck) for name in deck or ())
        placed = [piece for zone in state.zones for piece in zone.pieces]
        unseen = [name for zone in state.zones for name in zone.pool or ()]
        assert Counter([piece.card.name for piece in placed if piece.named] + unseen) == brought
        assert sum(zone.count for zone in state.zones) == brought.total()
        assert sorted(piece.id for piece in placed) == sorted(state.pieces)


def test_the_legal_moves_are_exactly_those_accepted(variant):
    seen = {}
    for referee, random in variant.positions(every=3):
        state, rules = referee.state, referee.rules
        legal = [move for seat in state.seats for move in rules.legal_moves(state, seat.id)]
        assert {move.seat for move in legal} == set(rules.seats_to_act(state))
        for move in legal:
            rules.check(state, move)
            seen.setdefault(move.phrase().verb, []).append(move)
        for move in random.sample(legal, min(len(legal), 5)):
            line = read_line(write_move(state, move), state.setup.seats)
            assert move in rules.read(state, line)
        for moves in seen.values():
            for _ in range(12):
                for move in readings_of_a_changed_move(referee, random.choice(moves), random):
                    assert is_accepted(rules, state, move) == (move in legal), move


def readings_of_a_changed_move(referee, move, random):
    """A move that was legal once, by some seat, perhaps with another card or target."""
    state = referee.state
    move = replace(move, seat=random.choice([move.seat, random.randrange(len(state.seats))]))
    in_play = [piece for seat in state.seats for piece in referee.rules.in_play(state, seat.id)]
    for field in move.__struct_fields__:
        value = getattr(move, field)
        if isinstance(value, Piece | SeatState) and random.random() < 0.6:
            others = in_play + state.seats if field == "target" else in_play
            move = replace(move, **{field: random.choice(others or [value])})
    try:
        return referee.rules.read(state, read_line(write_move(state, move), state.setup.seats))
    except (MoveRefusal, ValueError):  # It names a piece that has left the game.
        return []


def is_accepted(rules, state, move):
    try:
        rules.check(state, move)
    except IllegalMove:
        return False
    return True


def test_folding_the_stored_events_gives_the_live_state(variant):
    game = variant.game
    for referee, _ in variant.positions(every=25):
        state = referee.state
        stored = [
            replace(step, events=storage.decode_events(game, storage.encode(step.events)))
            for step in referee.steps
        ]
        assert take_snapshot(replay_steps(state.setup, stored)) == take_snapshot(state)
        saved = storage.decode_snapshot(game, storage.encode(take_snapshot(state)))
        assert take_snapshot(restore_snapshot(state.setup, saved)) == take_snapshot(state)
    assert take_snapshot(replay_steps(state.setup, referee.steps)) == take_snapshot(state)


def test_a_record_written_and_read_back_judges_the_same(variant):
    for referee, random in variant.referees(1):
        play_to_end_recorded(referee, random)
        text = Transcript(variant.game, referee.state.setup, referee.steps).write()
        judged = judge_record(text, lambda game: MemoryCatalog())
        assert judged.refusal is None, text.splitlines()[judged.line - 1]
        assert judged.referee.steps == referee.steps


def test_changing_what_a_seat_cannot_see_never_changes_its_view(variant):
    for referee, random in variant.positions(every=7):
        state, rules = referee.state, referee.rules
        seat = random.randrange(len(state.seats))
        for viewer in (seat_audience(seat), SPECTATOR):
            other = with_other_secrets(state, viewer, random)
            assert storage.encode(build_view(rules, other, viewer)) == storage.encode(
                build_view(rules, state, viewer)
            )
        other = with_other_secrets(state, seat_audience(seat), random)
        assert move_options(other, rules.legal_moves(other, seat)) == move_options(
            state, rules.legal_moves(state, seat)
        )


def with_other_secrets(state, viewer, random):
    """The same position with another seed, and every unseen card swapped for another."""
    other = restore_snapshot(replace(state.setup, seed="another"), take_snapshot(state))
    for deck in other.zones:
        unseen = [
            piece
            for piece in other.pieces.values()
            if piece.origin is deck and piece.named and not piece.audience & viewer
        ]
        names = [piece.card.name for piece in unseen] + (deck.pool or [])
        random.shuffle(names)
        for piece in unseen:
            piece.card = other.cards[names.pop()]
        if deck.pool is not None:
            deck.pool = sorted(names)
    return other


def test_the_log_names_no_card_before_it_is_seen(variant):
    public = set()
    for referee, _ in variant.positions():
        state = referee.state
        shown = [
            event
            for event in referee.steps[-1].events
            if isinstance(event, CardDrawn | CardRevealed)
        ]
        public |= {event.face for event in shown if event.audience & SPECTATOR}
        hidden = {p.card.name for p in state.pieces.values() if p.named} - public
        told = " ".join(log_sentences(referee.steps[-1].events, state.setup, SPECTATOR))
        for name in sorted(public, key=len, reverse=True):
            told = told.replace(name, "")
        assert [name for name in hidden if name in told] == []


def test_an_undo_restores_the_whole_position(variant):
    for referee, random in variant.positions(every=30):
        before = take_snapshot(referee.state)
        trial = Referee(variant.game, copy_state(referee.state), lambda r=referee: r.steps)
        seat = trial.rules.seats_to_act(trial.state)[0]
        trial.make(random.choice(trial.rules.legal_moves(trial.state, seat)))
        trial.submit("Ana: undo")
        assert take_snapshot(trial.state) == before


def test_any_seat_may_concede_at_any_time(variant):
    for referee, random in variant.positions(every=40):
        trial = Referee(variant.game, copy_state(referee.state))
        seat = random.choice(trial.state.seats)
        try:
            trial.submit(f"{seat.name}: concede", imply=False)
        except IllegalMove as refusal:
            assert refusal.rule == "out"  # noqa: PT017  (only a seat that has lost already may not)
            continue
        if trial.state.options.get("concede") == "idles":
            assert trial.rules.is_out(trial.state, seat.id)
        elif len(trial.state.seats) == 2:
            assert trial.state.outcome.winners == (1 - seat.id,)
        assert play_to_end(trial.rules, trial.state, random) < MAX_MOVES
