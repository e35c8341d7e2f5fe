from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from decks.charts import charts_of
from decks.hands import DrawOdds, sample_hand
from decks.odds import Shuffle, as_percentage, chance, chance_with_mulligans
from decks.overview import DeckOverview
from decks.services.decks import create_deck


@pytest.mark.parametrize("copies", range(6))
@pytest.mark.parametrize("at_least", [1, 2, 3])
def test_the_odds_are_those_of_counting_every_shuffle(copies, at_least):
    orders = set(permutations([1] * copies + [0] * (5 - copies)))
    for drawn in range(2, 8):
        hits = [sum(order[:drawn]) >= at_least for order in orders]
        assert chance(5, copies, drawn, at_least) == Fraction(sum(hits), len(hits))
        kept = [first if any(first[:2]) else second for first in orders for second in orders]
        hits = [sum(order[:drawn]) >= at_least for order in kept]
        exact = chance_with_mulligans(5, copies, drawn, at_least, hand=2, mulligans=1)
        assert exact == Fraction(sum(hits), len(hits))


def test_odds_are_never_rounded_to_a_certainty():
    odds = [Fraction(0), Fraction(1, 10**6), Fraction(1, 3), 1 - Fraction(1, 10**6), Fraction(1)]
    assert list(map(as_percentage, odds)) == ["0%", "0.1%", "33.3%", "99.9%", "100%"]


def test_both_players_draw_on_turn_one_and_the_second_has_a_sixth_card(deck):
    overview = DeckOverview.of(deck, deck.entries)
    assert DrawOdds(overview).by_turn({"sky tyrant"}, 0) == Fraction(5, 25)
    assert DrawOdds(overview).by_turn({"sky tyrant"}, 3) == Fraction(8, 25)
    assert DrawOdds(overview, second=True).by_turn({"sky tyrant"}, 3) == Fraction(9, 25)
    assert DrawOdds(overview, mulligan=True).by_turn({"sky tyrant"}, 0) == 1 - Fraction(20, 25) ** 2


def test_a_sample_hand_stays_as_one_draws_and_a_mulligan_deals_five_anew(deck):
    overview = DeckOverview.of(deck, deck.entries)
    first, whole = (sample_hand(overview, Shuffle(7), turn, second=False) for turn in (0, 60))
    again = sample_hand(overview, Shuffle(7, mulligans=1), 0, second=False)
    assert (len(first.opening), first.draws, first.left) == (5, [], 20)
    assert whole.opening == first.opening != again.opening
    assert Counter(row.name for row in whole.opening + whole.draws) == Counter(deck.latest.names())


def test_a_leader_is_never_drawn(samples, ana):
    game = samples("myth")
    deck = create_deck(game, "", game.samples.decks[0].text, by=ana).deck
    overview = DeckOverview.of(deck, deck.entries)
    hand = sample_hand(overview, Shuffle(1), 4, second=False)
    assert (overview.size, len(hand.opening), hand.draws, hand.left) == (25, 12, [], 12)
    assert overview.groups[0].title == "Leader"


def test_charts_count_the_copies_in_the_deck_alone(examples, ana):
    text = "4 Spark\n1 Sky Tyrant\n1 Hollow King\n2 Nobody\nSB: 3 Unmake"
    deck = create_deck(examples, "", text, by=ana).deck
    charts = charts_of(DeckOverview.of(deck, deck.entries))
    cost, type, rarity = (
        {bar.label: bar.count for bar in bars if bar.count}
        for bars in (charts.cost, charts.type, charts.rarity)
    )
    assert (cost, charts.mean_cost) == ({"1": 4, "6": 1, "8": 1}, 3)
    assert type == {"Creature": 2, "Spell": 4, "Unknown": 2}
    assert rarity == {"Common": 4, "Mythical": 1, "Exotic": 1}
