"""The sample set and its decks, in whole games."""

import re
from collections import Counter
from itertools import islice
from random import Random

import pytest

from games.battlegrounds.game import GAME
from games.battlegrounds.moves import Play, UseAbility
from games.battlegrounds.position import in_play
from games.bots.players import BOTS
from games.core import log
from games.core.decks import ResolvedLine
from games.core.moves import write_move
from games.core.referee import Referee
from games.core.simulation import SEAT_NAMES, play_to_end, random_move, random_setups
from games.core.views import SPECTATOR, build_view
from tests.games.battlegrounds.table import Table

pytestmark = pytest.mark.slow

RULES, CATALOG = GAME.rules, GAME.samples.catalog
CARDS = [card for card, _ in GAME.samples.printings]
SIDES = ("Coalition", "Legion", "Factionless")


def mixed_games(count, seats, cards=CARDS):
    """Dealt games between heaps drawn from the whole set, with honor to spend."""
    random = Random(seats)
    sides = SIDES if seats == 3 else SIDES[:2] * (seats // 2)
    pools = [[c.name for c in cards if c.faction in (side, "Factionless")] for side in sides]
    for number in range(count):
        decks = [random.sample(pool, 32) + ["Free Company Camp"] * 8 for pool in pools]
        setup = GAME.set_up(SEAT_NAMES[:seats], CATALOG, seed=str(number), decks=decks)
        yield Referee.begin(GAME, setup, CATALOG), random


def test_no_sample_card_is_manual():
    assert {card.name: card.manual for card in CARDS if card.manual} == {}


def test_every_card_is_played_and_every_ability_used_in_random_games():
    unplayed = {card.name for card in CARDS}
    unused = {(card.name, number) for card in CARDS for number in card.activated}

    def is_worth_making(move):
        """A card that exhausts for the same ability every turn would never get to its other."""
        if not isinstance(move, UseAbility) or move.holder.card.activated[move.number].income:
            return True
        return (move.holder.card.name, move.number) in unused

    for referee, random in mixed_games(200, 2):
        state = referee.state
        while not state.outcome:
            moves = RULES.legal_moves(state, RULES.seats_to_act(state)[0])
            move = random.choice([each for each in moves if is_worth_making(each)])
            if isinstance(move, Play):
                unplayed.discard(move.card.name)
            elif hasattr(move, "holder"):
                unused.discard((move.holder.card.name, move.number))
            RULES.apply(state, move)
        assert not any(getattr(event, "kind", "") == log.MANUAL for event in state.events)
        if not (unplayed or unused):
            break
    assert (unplayed, unused) == (set(), set())


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_players_who_respond_whenever_they_can_still_end_every_turn(seats):
    longest = 0
    for referee, random in mixed_games(6, seats):
        state, made = referee.state, Counter()
        while not state.outcome:
            # Resources never run out, so only the rules can end a chain.
            for seat in state.seats:
                seat.values.update(honor=20, gold=20, magic=20)
            moves = RULES.legal_moves(state, RULES.seats_to_act(state)[0])
            eager = [
                move for move in moves if isinstance(move, Play | UseAbility) and move.responds
            ]
            RULES.apply(state, random.choice(eager or moves))
            used = state.values["used"]
            assert len(used) == len(set(used))
            longest = max(longest, len(state.values["chain"]))
            made[state.values["turn"]] += 1
            assert made[state.values["turn"]] < 2000
    assert longest >= 4


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_dealt_game_told_at_a_table_without_its_passes_goes_the_same_way(seats):
    # Chance, and a pick from a deck, take other lines at a table.
    plain = [card for card in CARDS if not {"random", "deck"} & set(re.findall(r"\w+", card.text))]
    for referee, random in mixed_games(2, seats, plain):
        state = referee.state
        table = Table(decks=state.setup.decks, **{name.lower(): [] for name in SEAT_NAMES[:seats]})
        while not state.outcome and state.values["turn"] < 20:
            move = random_move(RULES, state, random)
            line, values = write_move(state, move), state.values
            RULES.apply(state, move)
            if not line.endswith(": pass"):
                table.play(line)
            if not (values["waiting"] or values["tasks"] or state.outcome):
                assert standing(table.state) == standing(state), table.log[-12:]


def standing(state):
    cards = [(p.zone.seat, p.card.name, p.values.get("damage")) for p in in_play(state)]
    return state.values["turn"], state.values["phase"], [s.values for s in state.seats], cards


def test_the_board_describes_any_position_and_changes_nothing():
    for referee, random in mixed_games(2, 3):
        state = referee.state
        while not state.outcome:
            RULES.apply(state, random_move(RULES, state, random))
            state.events.clear()
            notes = build_view(RULES, state, SPECTATOR).notes
            assert len(notes.chain) == (0 if state.outcome else len(state.values["chain"]))
            assert notes.blows.keys() | notes.roles.keys() <= {p.id for p in in_play(state)}
            assert state.events == []


def test_there_is_a_legal_deck_for_each_side_that_needs_no_advice():
    rules = GAME.deck_rules
    for deck, side in zip(GAME.samples.decks, SIDES, strict=True):
        lines = [ResolvedLine(name, 1, card=CATALOG.find(name)) for name in deck.main]
        lines += [ResolvedLine(n, 1, sideboard=True, card=CATALOG.find(n)) for n in deck.sideboard]
        verdict = rules.judge(lines, rules.formats[0])
        assert (verdict.side, list(verdict.problems), list(verdict.advice)) == (side, [], [])


def test_each_deck_wins_some_games_of_three():
    random, wins = Random(1), Counter()
    names = {tuple(sorted(deck.main)): deck.name for deck in GAME.samples.decks}
    for setup in islice(random_setups(GAME, random, 3, {}), 60):
        state = Referee.begin(GAME, setup, CATALOG).state
        play_to_end(RULES, state, random)
        wins.update(names[tuple(sorted(setup.decks[seat]))] for seat in state.outcome.winners)
    assert min(wins[name] for name in names.values()) >= 4, wins


def test_a_bot_that_goes_by_the_evaluation_beats_random_play():
    random, wins = Random(1), 0
    for number, setup in enumerate(islice(random_setups(GAME, random, 2, {}), 20)):
        state, bots_seat = Referee.begin(GAME, setup, CATALOG).state, number % 2
        while not state.outcome:
            seat = RULES.seats_to_act(state)[0]
            bot = BOTS["greedy" if seat == bots_seat else "random"]
            RULES.apply(state, bot.move(GAME, state, seat, random))
        wins += bots_seat in state.outcome.winners
    assert wins >= 16
