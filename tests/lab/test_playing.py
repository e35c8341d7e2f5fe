"""The games themselves, with no database."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games.core.decks import CASUAL, ResolvedLine
from games.core.moves import SimpleMove
from games.registry import get_game
from lab.experiments import playing
from lab.experiments.plans import (
    BotDeck,
    RunPlan,
    align_cards,
    decode_plan,
    encode_plan,
    matchup_problem,
)
from lab.experiments.playing import play
from lab.experiments.reports import build_run_report
from lab.experiments.set_decks import SET_CARDS_PER_DECK, SetDeckBuilder
from lab.experiments.shuffling import ShuffledState
from lab.experiments.totals import BASELINE, DECK, RunTotals, WinCount

pytestmark = pytest.mark.slow

each_game = pytest.mark.parametrize(
    "game", [get_game(key) for key in ("mythrel", "battlegrounds", "myth")], ids=lambda g: g.key
)
MYTHREL = get_game("mythrel")


def judged(game, names):
    lines = [ResolvedLine(name, 1, card=game.samples.catalog.find(name)) for name in names]
    return game.deck_rules.judge(lines, CASUAL)


def sample_plan(game):
    first, *others = (
        BotDeck(d.name, d.main, judged(game, d.main).side) for d in game.samples.decks
    )
    other = next(each for each in others if not matchup_problem(game, first, each))
    return RunPlan(
        seed="s", cards=tuple(game.samples.catalog.all()), deck=first, opponents=(other,)
    )


def creatures(**sizes):
    """Mythrel creatures that are played at once, and strike at once."""
    cells = {"type": "creature", "cost": "1", "defense": "1", "keywords": "Swift"}
    read = MYTHREL.schema.read
    return tuple(read(cells | {"name": name, "attack": str(size)}) for name, size in sizes.items())


def dealt(cards, seed):
    box, lists = MYTHREL.samples.catalog, [cards, MYTHREL.samples.decks[1].main]
    state = ShuffledState(MYTHREL.set_up(["A", "B"], box, seed=seed, decks=lists), box, lists)
    MYTHREL.rules.begin(state)
    return state


def hand(state, seat=0):
    return [piece.card.name for piece in state.seats[seat].zones["hand"].pieces]


@each_game
def test_a_stored_plan_gives_the_same_tally_however_it_is_shared_out(game):
    plan, parts = sample_plan(game), RunTotals()
    for deals in ([3], [1, 2], [0]):
        parts.add(play(game, decode_plan(game, encode_plan(plan)), deals))
    assert parts == play(game, plan, range(4))
    assert [score.games for score in parts.records[DECK].seats.values()] == [2, 2]
    assert parts.abandoned == 0


def test_a_win_and_a_drawn_card_are_the_decks_own_in_either_seat():
    strong, weak = BotDeck("", ("Giant",) * 25), BotDeck("", ("Mouse",) * 25)
    plan = RunPlan(
        seed="s", cards=creatures(Giant=20, Mouse=0), deck=strong, baseline=weak,
        opponents=(BotDeck("", ("Mouse",) * 40),),
    )  # fmt: skip
    tally = play(MYTHREL, plan, range(2))
    assert tally.records[DECK].seats == {0: WinCount(1, 1), 1: WinCount(1, 1)}
    assert tally.records[DECK].cards == {"Giant": WinCount(2, 2)}
    assert tally.records[BASELINE].cards == {"Mouse": WinCount(2, 0)}, "it runs out of cards first"
    assert (tally.gained, tally.lost) == (2, 0)


def test_a_game_that_never_ends_is_given_up_as_a_draw(monkeypatch):
    monkeypatch.setattr(playing, "MAX_MOVES", 5)
    tally = play(MYTHREL, sample_plan(MYTHREL), range(2))
    assert (tally.abandoned, tally.records[DECK].overall) == (2, WinCount(2, 0, 2))


def test_every_copy_is_as_likely_to_be_drawn():
    cards = MYTHREL.samples.decks[0].main
    seen = Counter(name for seed in range(1500) for name in hand(dealt(cards, str(seed))))
    expected = {name: 1500 * 5 * copies / len(cards) for name, copies in Counter(cards).items()}
    # With 15 names, a fair shuffle passes 36 once in a thousand seeds.
    assert sum((seen[name] - due) ** 2 / due for name, due in expected.items()) < 36


def test_a_new_card_is_drawn_where_the_old_one_was_and_nothing_else_moves():
    before = MYTHREL.samples.decks[0].main
    new = next(name for name in MYTHREL.samples.decks[1].main if name not in before)
    after = [new if name == "Ember Whelp" else name for name in before]
    for seed in "abcdefgh":
        old, changed = (
            dealt(align_cards(before, after), seed),
            dealt(align_cards(after, before), seed),
        )
        for _ in ("the opening hand", "the hand after a mulligan"):
            assert [new if name == "Ember Whelp" else name for name in hand(old)] == hand(changed)
            assert hand(old, 1) == hand(changed, 1)
            for state in (old, changed):
                MYTHREL.rules.apply(state, SimpleMove(0, "mulligan"))


def test_a_hand_that_was_sent_back_is_shuffled_in_and_was_not_drawn():
    state = dealt(MYTHREL.samples.decks[0].main, "s")
    sent_back = hand(state)
    MYTHREL.rules.apply(state, SimpleMove(0, "mulligan"))
    assert set(sent_back) != state.drawn(0) == set(hand(state))


@each_game
def test_a_mixed_deck_holds_its_guests_and_is_legal_and_of_its_hosts_side(game):
    rules, host = game.deck_rules, sample_plan(game).deck
    guests = {c.name: min(2, rules.copy_limit(c, p)) for c, p in game.samples.printings}
    mixer = SetDeckBuilder(rules, {card.name: card for card in game.samples.catalog.all()}, guests)
    for seed in range(20):
        deck, invited = mixer.mix(host, Random(seed))
        judgement = judged(game, deck.cards)
        assert (judgement.problems, judgement.side) == ((), host.side)
        assert len(invited) == SET_CARDS_PER_DECK
        assert all(deck.cards.count(name) >= guests[name] for name in invited)


def test_a_sets_run_finds_the_one_card_that_is_too_strong():
    plain = {f"Plain {number}": 3 for number in range(10)}
    guests = {f"Guest {number}": 3 for number in range(11)} | {"Bomb": 35}
    host = BotDeck("Host", tuple(plain) * 3)
    plan = RunPlan(
        seed="s", cards=creatures(**plain, **guests), guests=dict.fromkeys(guests, 2),
        opponents=(host, replace(host, name="Other")),
    )  # fmt: skip
    results = build_run_report(MYTHREL, plan, play(MYTHREL, plan, range(100))).results
    assert [(card.name, card.verdict) for card in results.cards if card.verdict] == [
        ("Bomb", "strong")
    ]
