import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings import elo
from ratings.chart import MAX_POINTS, build_chart


@pytest.mark.parametrize(
    ("own", "opponent", "wins", "new"),
    [
        (1200, 1200, (1, 0), 1208.000),
        (1400, 1200, (1, 0), 1405.841),
        (1200, 1400, (0, 1), 1198.153),
        (1400, 1200, (0, 1), 1381.529),
        (104, 104, (0, 1), 100.000),
        (1200, 1200, (1, 1), 1200.000),
        (1400, 1200, (0, 0), 1393.685),
    ],
)
def test_the_published_formula(own, opponent, wins, new):
    assert elo.rate([[own], [opponent]], wins)[0] == [pytest.approx(new, abs=5e-4)]


def test_the_margin_of_a_win_does_not_count():
    assert elo.rate([[1300], [1200]], (2, 0)) == elo.rate([[1300], [1200]], (2, 1))


def test_a_team_plays_at_its_mean_and_each_member_gets_its_change():
    assert elo.rate([[1000, 1400], [1200, 1200]], (1, 0)) == [[1008, 1408], [1192, 1192]]


def test_the_floor_holds_for_each_member_alone():
    assert elo.rate([[102, 298], [200, 200]], (0, 1))[0] == [100, 290]


def test_a_pod_counts_as_every_pairs_result_averaged():
    assert elo.rate([[1200]] * 3, (1, 0, 0)) == [[1208], [1196], [1196]]
    assert elo.rate([[1200]] * 3, (1, 1, 0)) == [[1204], [1204], [1192]]


@given(st.floats(100, 3000), st.floats(100, 3000))
def test_no_win_pays_more_than_eight_and_both_gaps_pay_alike(one, other):
    gain = elo.EloTerm(one, other, 1).change
    assert 0 < gain <= 8 + 1e-9
    assert gain == pytest.approx(elo.EloTerm(other, one, 1).change, abs=1e-9)


def test_a_chart_spans_round_numbers():
    drawn = build_chart([1200, 1208, 1196])
    assert [rating for rating, _ in drawn.grid] == [1195, 1200, 1205, 1210]
    assert drawn.line == "0.00,66.67 50.00,13.33 100.00,93.33"


def test_a_rating_that_never_moved_still_has_a_chart():
    assert build_chart([1200, 1200]).line == "0.00,100.00 100.00,100.00"


def test_a_long_chart_is_thinned_but_keeps_its_peak():
    ratings = [1200.0] * 5000
    ratings[1234] = 1300
    points = build_chart(ratings).line.split()
    assert len(points) <= MAX_POINTS + 3
    assert "24.68,0.00" in points
