from random import Random

import pytest

from tests.tournaments.fields import (
    BOTH,
    COALITION,
    FACTIONLESS,
    LEGION,
    assert_legal,
    faults,
    faults_of,
    field,
    least_faults,
    play_event,
    random_field,
    rules_of,
    splits,
)
from tournaments.pairing import TableRules, pair_swiss

THREE_WAY = rules_of("battlegrounds", 3)


@pytest.mark.parametrize(
    ("entries", "largest", "sizes"),
    [(2, 5, [2]), (6, 5, [3, 3]), (9, 4, [3, 3, 3]), (5, 3, [2, 3]), (23, 5, [4, 4, 5, 5, 5])],
)
def test_pods_are_as_even_as_can_be_and_nobody_sits_out(entries, largest, sizes):
    pairing = pair_swiss(field([0] * entries), TableRules(largest, pods=True), 0)
    assert sorted(len(table.entries) for table in pairing.tables) == sizes
    assert pairing.byes == ()


def test_no_pods_of_a_small_field_are_better():
    chance = Random(0)
    for seed in range(40):
        entrants = random_field(chance, chance.randint(4, 9))
        pairing = pair_swiss(entrants, TableRules(chance.randint(3, 5), pods=True), seed)
        sizes = sorted(len(table.entries) for table in pairing.tables)
        ways = splits(range(len(entrants)), set(sizes))
        best = min(faults(entrants, way) for way in ways if sorted(map(len, way)) == sizes)
        assert faults_of(entrants, pairing) == best


def test_no_three_way_tables_of_a_small_field_are_better():
    chance = Random(0)
    choices = [(LEGION,), (COALITION,), (FACTIONLESS,), BOTH, (*BOTH, FACTIONLESS)]
    for seed in range(60):
        entrants = random_field(chance, chance.randint(3, 8), choices)
        pairing = pair_swiss(entrants, THREE_WAY, seed)
        assert_legal(entrants, THREE_WAY, pairing)
        assert faults_of(entrants, pairing) == least_faults(entrants, THREE_WAY), entrants


@pytest.mark.parametrize(("size", "pod"), [(16, 4), (23, 4), (40, 5)])
def test_a_larger_field_meets_new_opponents_for_three_rounds(size, pod):
    for _, pairing in play_event(field([0] * size), TableRules(pod, pods=True), 3, Random(0)):
        assert pairing.rematches == ()


def test_a_larger_three_way_field_is_legal_and_shares_out_its_byes():
    sides = [[LEGION]] * 8 + [[COALITION]] * 6 + [[FACTIONLESS]] * 6
    for now, pairing in play_event(field([0] * 20, sides=sides), THREE_WAY, 3, Random(0)):
        assert_legal(now, THREE_WAY, pairing)
        assert faults_of(now, pairing)[:2] == (2, 0)
