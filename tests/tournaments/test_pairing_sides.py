from random import Random

import pytest

from tests.tournaments.fields import (
    BOTH,
    COALITION,
    FACTIONS,
    LEGION,
    PANTHEONS,
    assert_legal,
    field,
    play_event,
    seats_of,
    tables_of,
)
from tournaments.pairing import Entrant, EntrantMember, pair_swiss, seat_table, uneven_sides_warning

ONE, TWO, THREE, FOUR = PANTHEONS.sides


def sides_of(table):
    return {entry: side for entry, _, side in seats_of(table)}


def test_two_who_need_each_others_side_but_have_met_get_no_rematch():
    played = [LEGION, COALITION, LEGION, COALITION]
    entrants = [
        entrant._replace(members=(EntrantMember(BOTH, (played[entrant.id],)),))
        for entrant in field([1] * 4, met=[(0, 1), (2, 3), (0, 3)])
    ]
    assert tables_of(pair_swiss(entrants, FACTIONS, 0)) == {(0, 2), (1, 3)}


@pytest.mark.parametrize("size", [16, 200])
def test_those_with_both_decks_change_sides(size):
    rounds = play_event(field([0] * size, sides=[BOTH] * size), FACTIONS, 5, Random(1))
    *_, (entrants, _) = rounds
    legion_rounds = [entrant.members[0].played.count(LEGION) for entrant in entrants]
    assert set(legion_rounds) <= {1, 2, 3}
    assert legion_rounds.count(2) >= 0.75 * size


def test_a_player_with_both_decks_gives_way_to_one_with_one():
    entrants = [
        Entrant(0, members=(EntrantMember(BOTH, (COALITION,)),)),
        Entrant(1, members=(EntrantMember((LEGION,)),)),
    ]
    assert sides_of(seat_table(entrants, FACTIONS, 0)) == {0: COALITION, 1: LEGION}


def test_an_uneven_field_gives_byes_and_never_an_illegal_table():
    entrants = field([3, 3, 0, 0], sides=[[LEGION], [LEGION], [LEGION], [COALITION]])
    pairing = pair_swiss(entrants, FACTIONS, 0)
    assert (tables_of(pairing), pairing.byes) == ({(0, 3)}, (1, 2))
    assert "2 of the 4 entries" in uneven_sides_warning(entrants, FACTIONS)


def test_an_odd_field_is_not_uneven():
    assert uneven_sides_warning(field([0] * 3, sides=[[LEGION], [LEGION], BOTH]), FACTIONS) is None


def test_a_table_paired_by_hand_says_why_it_is_not_legal():
    table = seat_table(field([0, 0], sides=[[LEGION], [LEGION]]), FACTIONS, 0, keep_order=True)
    assert table.entries == (0, 1)
    assert "one Legion deck and one Coalition deck" in table.problem


def test_everyone_has_their_favourite_pantheon_where_a_pairing_allows():
    entrants = field([0] * 4, sides=[[ONE, TWO], [ONE, TWO], [THREE, ONE], [THREE, ONE]])
    tables = pair_swiss(entrants, PANTHEONS, 0).tables
    assert sides_of(tables[0]) | sides_of(tables[1]) == {0: ONE, 1: ONE, 2: THREE, 3: THREE}


def test_whoever_gave_way_last_time_wins_the_next_clash():
    entrants = [
        Entrant(n, members=(EntrantMember((ONE, TWO), (had,)),)) for n, had in enumerate([ONE, TWO])
    ]
    for seed in range(5):
        assert sides_of(seat_table(entrants, PANTHEONS, seed)) == {0: TWO, 1: ONE}


@pytest.mark.parametrize("rules", [FACTIONS, PANTHEONS], ids=["factions", "pantheons"])
def test_teams_sit_apart_on_legal_sides(rules):
    entrants = [Entrant(n, members=(EntrantMember(), EntrantMember())) for n in range(6)]
    for now, pairing in play_event(entrants, rules, 3, Random(0)):
        assert_legal(now, rules, pairing)
        assert (len(pairing.tables), pairing.rematches) == (3, ())
        a, b = pairing.tables[0].entries
        assert [seat[:2] for seat in seats_of(pairing.tables[0])] == [
            (a, 0),
            (b, 0),
            (a, 1),
            (b, 1),
        ]
