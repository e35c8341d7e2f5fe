from itertools import combinations
from random import Random

import pytest

from tests.tournaments.fields import (
    BOTH,
    COALITION,
    FACTIONS,
    LEGION,
    PANTHEONS,
    PLAIN,
    assert_legal,
    faults_of,
    field,
    least_faults,
    play_event,
    random_field,
    tables_of,
)
from tournaments.pairing import Entrant, default_rounds, large, pair_swiss

SIDES = {
    "plain": (PLAIN, None),
    "factions": (FACTIONS, [(LEGION,), (COALITION,), BOTH]),
    "pantheons": (PANTHEONS, [PANTHEONS.sides[:1], PANTHEONS.sides[1:2], PANTHEONS.sides[:3]]),
}


@pytest.mark.parametrize("game", SIDES)
def test_no_pairing_of_a_small_field_is_better(game):
    (rules, choices), chance = SIDES[game], Random(game)
    for seed in range(150):
        entrants = random_field(chance, chance.randint(2, 8), choices)
        pairing = pair_swiss(entrants, rules, seed)
        assert_legal(entrants, rules, pairing)
        assert faults_of(entrants, pairing) == least_faults(entrants, rules), entrants


@pytest.mark.parametrize(("size", "rounds"), [(12, 11), (21, 14), (40, 16), (75, 9), (130, 8)])
def test_the_short_cut_for_large_fields_loses_nothing(size, rounds, monkeypatch):
    for entrants, _ in play_event(field([0] * size), PLAIN, rounds, Random(size)):
        found = []
        for whole in (0, size):
            monkeypatch.setattr(large, "FULL_MATCHING_LIMIT", whole)
            found.append(faults_of(entrants, pair_swiss(entrants, PLAIN, 0)))
        assert found[0] == found[1]


def test_a_leader_who_has_met_the_whole_next_group_goes_past_it():
    entrants = field([9] + [6] * 20 + [3] * 179, met=[(0, n) for n in range(1, 21)])
    pairing = pair_swiss(entrants, PLAIN, 0)
    assert (pairing.rematches, pairing.squares) == ((), 36)


def test_a_large_field_pairs_with_the_top_forty_all_on_one_side():
    sides = [[LEGION]] * 40 + [[LEGION], [COALITION]] * 260 + [[COALITION]] * 40
    entrants = field([6] * 40 + [3] * 520 + [0] * 40, sides=sides)
    pairing = pair_swiss(entrants, FACTIONS, 0)
    assert_legal(entrants, FACTIONS, pairing)
    assert faults_of(entrants, pairing) == (0, 0, 0, 80 * 9)


def test_a_huge_uneven_field_has_no_more_byes_than_it_must(monkeypatch):
    monkeypatch.setattr(large, "FULL_MATCHING_LIMIT", 16)
    monkeypatch.setattr(large, "FALLBACK_MATCHING_LIMIT", 40)
    entrants = field([0] * 101, sides=[[LEGION]] * 56 + [[COALITION]] * 45)
    for now, pairing in play_event(entrants, FACTIONS, 4, Random(0)):
        assert_legal(now, FACTIONS, pairing)
        assert faults_of(now, pairing)[:2] == (11, 0)


def test_five_players_beside_an_awarded_bye_have_one_more_bye():
    pairing = pair_swiss(field([0] * 5), PLAIN, 0)
    assert (len(pairing.tables), pairing.byes) == (2, (4,))


def test_the_one_who_is_always_last_gets_no_second_bye():
    byes = []
    for _ in range(3):
        byes += pair_swiss(field([9, 6, 6, 3, 0], byes=byes), PLAIN, 0).byes
    assert byes == [4, 3, 2]


def test_the_bye_goes_to_the_lowest_even_where_another_would_pair_more_closely():
    assert pair_swiss(field([6, 4, 4, 4, 2]), PLAIN, 0).byes == (4,)
    assert pair_swiss(field([9, 4, 4, 2, 2]), PLAIN, 0).byes == (4,)


def test_the_bye_moves_up_to_avoid_a_rematch():
    assert pair_swiss(field([3, 3, 0], met=[(0, 1)]), PLAIN, 0).byes == (1,)


def test_eight_players_get_the_only_pairing_without_a_rematch():
    # Two triangles and a path of bridges leave one perfect matching.
    open_pairs = {(0, 1), (0, 2), (1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (5, 7), (6, 7)}
    met = set(combinations(range(8), 2)) - open_pairs
    pairing = pair_swiss(field([9, 6, 6, 6, 3, 3, 3, 0], met), PLAIN, 0)
    assert tables_of(pairing) == {(0, 1), (2, 3), (4, 5), (6, 7)}


def test_eight_players_in_round_four_are_paired_as_well_as_can_be():
    for seed in range(25):
        *_, (entrants, pairing) = play_event(field([0] * 8), PLAIN, 4, Random(seed))
        assert pairing.rematches == ()
        assert faults_of(entrants, pairing) == least_faults(entrants, PLAIN)


def test_two_who_drew_at_the_top_do_not_meet_again():
    pairing = pair_swiss(field([7, 7, 3, 3], met=[(0, 1)]), PLAIN, 0)
    assert (0, 1) not in tables_of(pairing)


def test_what_cannot_be_avoided_is_reported():
    pairing = pair_swiss(field([6, 3, 3], met=[(0, 1), (0, 2), (1, 2)], byes=[0, 1, 2]), PLAIN, 0)
    assert (pairing.rematches, pairing.second_byes) == (((0, 1),), (2,))


@pytest.mark.parametrize(("points", "byes"), [([], ()), ([3], (0,))])
def test_a_field_that_has_all_dropped_has_no_tables(points, byes):
    pairing = pair_swiss(field(points), PLAIN, 0)
    assert (pairing.tables, pairing.byes) == ((), byes)


@pytest.mark.parametrize("size", [16, 300])
def test_the_seed_decides_what_the_rules_leave_open(size):
    entrants = field([0] * size)
    assert pair_swiss(entrants, PLAIN, "a") == pair_swiss(entrants, PLAIN, "a")
    assert tables_of(pair_swiss(entrants, PLAIN, "a")) != tables_of(
        pair_swiss(entrants, PLAIN, "b")
    )


@pytest.mark.parametrize("size", [16, 300])
def test_those_who_went_first_meet_those_who_did_not_and_go_second(size):
    entrants = [Entrant(n, first_balance=1 if n % 2 else -1) for n in range(size)]
    tables = pair_swiss(entrants, PLAIN, 0).tables
    assert {(first % 2, second % 2) for first, second in (t.entries for t in tables)} == {(0, 1)}


def test_the_top_table_is_first():
    tables = pair_swiss(field([0, 6, 3, 0, 6, 3]), PLAIN, 0).tables
    assert [sorted(table.entries) for table in tables] == [[1, 4], [2, 5], [0, 3]]


def test_an_entry_cannot_be_in_the_field_twice():
    with pytest.raises(ValueError, match="twice"):
        pair_swiss([Entrant(1), Entrant(1)], PLAIN, 0)


def test_the_default_rounds_are_the_logarithm_rounded_up():
    assert [default_rounds(n) for n in (1, 2, 3, 8, 9, 23, 4096)] == [1, 1, 2, 3, 4, 5, 12]
