from itertools import product
from math import comb

import pytest

from games.registry import get_game
from lab.experiments.intervals import paired_difference, proportion
from lab.experiments.plans import BotDeck, RunPlan
from lab.experiments.reports import build_run_report
from lab.experiments.totals import DeckTotals, RunTotals, WinCount, decode_totals

GAME = get_game("mythrel")
CARDS = tuple(GAME.samples.catalog.all())


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(50, 100, 0.4038, 0.5962), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1), (81, 263, 0.2553, 0.3662)],
)
def test_a_win_rate_has_wilsons_interval(wins, games, low, high):
    rate = proportion(wins, games)
    assert (rate.value, rate.low, rate.high) == pytest.approx((wins / games, low, high), abs=1e-4)


@pytest.mark.parametrize(("gain", "loss"), [(0.1, 0.1), (0.2, 0.05), (0.3, 0.4)])
def test_the_interval_of_a_difference_holds_the_truth_19_times_in_20(gain, loss):
    deals, held = 100, 0
    for gained, lost in product(range(deals + 1), repeat=2):
        if (same := deals - gained - lost) >= 0:
            found = paired_difference(gained, lost, deals)
            ways = comb(deals, gained) * comb(deals - gained, lost)
            chance = ways * gain**gained * loss**lost * (1 - gain - loss) ** same
            held += chance * (found.low <= gain - loss <= found.high)
    assert held == pytest.approx(0.95, abs=0.01)


def test_a_stored_tally_gives_its_figures():
    tally = decode_totals(
        """{"records": {"deck": {
        "seats": {"0": [10, 8, 0], "1": [10, 4, 1]}, "opponents": {"0": [12, 6, 1], "1": [8, 6, 0]},
        "turns": {"7": [5, 5, 0], "8": [5, 4, 0], "12": [10, 3, 1]},
        "cards": {"Ember Whelp": [10, 9, 0], "Kiln Imp": [20, 12, 1]}}}}"""
    )
    deck = BotDeck("Mine", ("Ember Whelp", "Ember Whelp", "Kiln Imp", "Spur On"))
    plan = RunPlan(seed="", cards=CARDS, deck=deck, opponents=(BotDeck("A", ()), BotDeck("B", ())))
    results = build_run_report(GAME, plan, tally).results
    assert (results.overall.wins, results.overall.losses, results.overall.draws) == (12, 7, 1)
    assert (results.first.win_rate.value, results.second.win_rate.value) == (0.8, 0.4)
    assert [(g.name, g.win_rate.value) for g in results.groups] == [("B", 0.75), ("A", 0.5)]
    lengths = results.lengths
    assert (lengths.mean, lengths.median) == (9.75, 8)
    assert [(s.least, s.most, s.share, s.win_rate) for s in lengths.spans] == [
        (7, 8, 0.5, 0.9), (9, 10, 0, None), (11, 12, 0.5, 0.3),
    ]  # fmt: skip
    assert [(c.name, c.copies, c.drawn.games, c.otherwise, c.edge) for c in results.cards] == [
        ("Ember Whelp", 2, 10, 0.3, pytest.approx(0.6)),
        ("Kiln Imp", 1, 20, None, None),
        ("Spur On", 1, 0, 0.6, None),
    ]


def test_there_are_no_figures_before_the_first_game():
    plan = RunPlan(seed="", cards=(), deck=BotDeck("Mine", ()), opponents=())
    assert build_run_report(GAME, plan, RunTotals()).results is None


def test_a_card_is_marked_for_its_own_edge_and_not_for_its_side_or_for_luck():
    def side(usual, **cards):
        whole = WinCount(10_000, usual)
        return DeckTotals(seats={0: whole}, turns={9: whole}, cards=cards, any_card=whole)

    tally = RunTotals(
        {
            "Legion": side(7_000, Carried=WinCount(1000, 700), Dud=WinCount(1000, 550)),
            "Coalition": side(
                3_000,
                Bomb=WinCount(1000, 450),
                Lucky=WinCount(100, 41),
                Slight=WinCount(10_000, 3300),
            ),
        }
    )
    guests = dict.fromkeys(["Carried", "Dud", "Bomb", "Lucky", "Slight", *"abcdefghij"], 2)
    plan = RunPlan(seed="", cards=(), opponents=(), guests=guests)
    assert proportion(41, 100).low > 0.3, "alone, it would pass for real"
    cards = build_run_report(GAME, plan, tally).results.cards
    assert {c.name: c.verdict for c in cards if c.verdict} == {"Bomb": "strong", "Dud": "weak"}
