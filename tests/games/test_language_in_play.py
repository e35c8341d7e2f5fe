"""Random games on decks of every text that the language's tests know."""

from functools import cache
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from games.bots.players import BOTS
from games.core import storage
from games.core.cards import MemoryCatalog
from games.core.events import seat_audience
from games.core.history import replay_steps
from games.core.judging import judge_record
from games.core.language.stats import in_play
from games.core.moves import write_move
from games.core.notation import read_line
from games.core.random_decks import random_deck_setups
from games.core.records import Transcript
from games.core.referee import Referee
from games.core.simulation import MAX_MOVES
from games.core.snapshots import copy_state, restore_snapshot, take_snapshot
from games.core.views import SPECTATOR, build_view, log_sentences, move_options
from games.registry import get_game
from tests.games.language import texts
from tests.games.test_random_play import is_accepted, with_other_secrets

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize(
        ("key", "seats"), [("mythrel", 2), ("battlegrounds", 2), ("battlegrounds", 3)]
    ),
]


@cache
def cards_of(key):
    game, random = get_game(key), Random(key)
    cards = []
    for number, (kind, text) in enumerate(texts.TEXTS[key]):
        cells = {
            "name": f"Test {number}",
            "type": kind,
            "text": text,
            "cost": str(random.randrange(3)),
        }
        if kind in ("creature", "entity"):
            kinds = "species" if key == "mythrel" else "classes"
            cells |= {
                "attack": str(random.randint(1, 4)),
                kinds: random.choice(sorted(texts.KNOWN.kinds)),
            }
            cells["defense" if key == "mythrel" else "health"] = str(random.randint(1, 4))
        cards.append(game.schema.read(cells, texts.KNOWN))
    return [card for card in cards if not card.manual]


def games(key, seats, count, seed, cards=None):
    game, random, cards = get_game(key), Random(seed), cards or cards_of(key)
    catalog = MemoryCatalog(cards, behind=game.samples.catalog)
    for setup in islice(random_deck_setups(game, cards, catalog, random, seats, {}), count):
        yield Referee.begin(game, setup, catalog), random


def positions(referee, random, might_hold=lambda: ()):
    state, rules = referee.state, referee.rules
    for _ in range(MAX_MOVES):
        if state.outcome:
            return
        moves = rules.legal_moves(state, rules.seats_to_act(state)[0], might_hold())
        yield moves
        referee.make(random.choice(moves))
        if not (state.paused or state.outcome or state.values.get("tasks")):
            assert not [piece for piece in in_play(state) if rules.board.is_dying(piece)]
    pytest.fail("The game does not end.")


def ensure_it_replays(referee):
    game, state = referee.game, referee.state
    stored = [
        replace(step, events=storage.decode_events(game, storage.encode(step.events)))
        for step in referee.steps
    ]
    assert take_snapshot(replay_steps(state.setup, stored)) == take_snapshot(state)
    assert all(
        told for step in stored for told in log_sentences(step.events, state.setup, SPECTATOR)
    )
    text = Transcript(game, state.setup, referee.steps).write()
    judged = judge_record(text, lambda game: MemoryCatalog())
    assert judged.refusal is None, text.splitlines()[judged.line - 1]
    again = judged.referee.state
    assert replace(take_snapshot(again), cards=[]) == replace(take_snapshot(state), cards=[])


def test_dealt_games_end_and_replay(key, seats):
    for referee, random in games(key, seats, 12, "dealt"):
        for _ in positions(referee, random):
            pass
        ensure_it_replays(referee)


def check_position(referee, moves, random):
    game, state, rules = referee.game, referee.state, referee.rules
    before = take_snapshot(state)
    for move in random.sample(moves, min(len(moves), 4)):
        rules.check(state, move)
        assert move in rules.read(state, read_line(write_move(state, move), state.setup.seats))
    assert (take_snapshot(state), state.events) == (before, [])
    saved = storage.decode_snapshot(game, storage.encode(before))
    live, resumed, move = (
        copy_state(state),
        restore_snapshot(state.setup, saved, state.catalog),
        moves[-1],
    )
    line = write_move(state, move)
    assert move_options(resumed, rules.legal_moves(resumed, move.seat)) == move_options(
        live, rules.legal_moves(live, move.seat)
    ), line


def check_secrets(referee, random):
    state, rules = referee.state, referee.rules
    viewer = random.choice([SPECTATOR, *(seat_audience(seat.id) for seat in state.seats)])
    other = with_other_secrets(state, viewer, random)
    assert storage.encode(build_view(rules, other, viewer)) == storage.encode(
        build_view(rules, state, viewer)
    )


def test_a_paused_game_is_stored_whole_and_keeps_its_secrets(key, seats):
    pauses = 0
    for referee, random in games(key, seats, 8, "paused"):
        for moves in positions(referee, random):
            if referee.state.paused or random.random() < 0.05:
                pauses += bool(referee.state.paused)
                check_position(referee, moves, random)
                check_secrets(referee, random)
    assert pauses > 20


def play_at_a_table(referee, random, listed):
    """The same decks, held by players who show whichever card the engine will take."""
    game, dealt = referee.game, referee.state.setup
    decks = dealt.decks if listed else [["?"] * len(deck) for deck in dealt.decks]
    setup = game.set_up(dealt.seats, referee.state.catalog, decks=decks)
    table = Referee.begin(game, setup, referee.state.catalog)
    state, rules = table.state, table.rules
    for _ in range(MAX_MOVES):
        if state.outcome:
            return table
        seat = rules.seats_to_act(state)[0]
        names = (
            {name for each in dealt.decks for name in each} if state.paused else dealt.decks[seat]
        )
        might_hold = [state.catalog.find(name) for name in sorted(set(names))]
        moves = list(rules.legal_moves(state, seat, might_hold))
        random.shuffle(moves)
        table.make(next(move for move in moves if is_accepted(rules, state, move)))
    pytest.fail("The game does not end.")


@pytest.mark.parametrize("listed", [True, False])
def test_games_at_a_table_end_and_replay(key, seats, listed):
    for referee, random in games(key, seats, 4, "table"):
        ensure_it_replays(play_at_a_table(referee, random, listed))


def test_a_bot_answers_every_question_and_beats_random_play(key, seats):
    won = 0
    for number, (referee, random) in enumerate(games(key, seats, 6, "bots")):
        state, rules = referee.state, referee.rules
        while not state.outcome:
            seat = rules.seats_to_act(state)[0]
            bot = BOTS["greedy" if seat == number % seats else "random"]
            rules.apply(state, bot.move(referee.game, state, seat, random))
        won += number % seats in state.outcome.winners
    assert won > 6 // seats
