import pytest

from matches.turning_points import SideTotals, find_turning_points
from tests.fixtures.people import api_for


def points(*totals, turns=None, left_out=()):
    """By default each move is a turn."""
    sides = [SideTotals(*side) for side in zip(("Ana", "Ben", "Cy"), totals, strict=False)]
    found = find_turning_points("life", sides, turns or range(len(totals[0])), left_out)
    return [(point.move, point.words) for point in found]


def test_a_game_with_no_moves_or_no_gap_has_none():
    assert points([20], [20]) == []
    assert points([20, 12, 5], [20, 12, 5]) == []


def test_a_turn_counts_from_fifteen_percent_of_the_range():
    """The totals span 20, so a loss of 3 counts and a loss of 2 does not."""
    assert points([20] * 4, [20, 18, 15, 0]) == [
        (2, "Ben: life down from 18 to 15 in one turn."),
        (3, "Ben: life down from 15 to 0 in one turn."),
    ]


def test_a_turn_is_marked_once_at_its_largest_move():
    assert points([20] * 5, [20, 19, 14, 12, 12], turns=[1, 1, 1, 1, 2]) == [
        (2, "Ben: life down from 20 to 12 in one turn.")
    ]


def test_the_lead_changes_hands_across_a_tie_and_among_three():
    assert points([10, 10, 10], [9, 10, 30], [0, 0, 0]) == [(2, "The lead goes to Ben, 30 to 10.")]


def test_the_five_largest_are_kept_and_always_the_last_change_of_lead():
    """Ben gains 30, 20, 40, 25 and 35, the 20 gives way, and 2 more take the lead."""
    found = points([151] * 7, [0, 30, 50, 90, 115, 150, 152])
    assert [move for move, _ in found] == [1, 3, 4, 5, 6]
    assert found[-1] == (6, "The lead goes to Ben, 152 to 151.")


@pytest.mark.django_db
def test_a_slip_that_was_undone_is_no_turning_point(playing, ana, ben):
    table = playing("mythrel", ana, ben)
    table.enter("Ana: adjust Ana -> life -30", "Ana: undo", agreed=True)
    table.enter("Ana: play Ember Whelp", "Ana: attack Ember Whelp -> Ben", "Ben: concede")
    assert api_for().get(f"/api/v1/matches/{table.pk}/games/1/").json()["turning_points"] == [
        {"move": 4, "words": "Ben: life down from 35 to 33 in one turn."}
    ]
