from fractions import Fraction
from random import Random

import pytest

from tournaments.standings import Scoring, TableResult, compute_standings

ANA, BEN, CY, DI = ENTRIES = range(4)
THIRD = Fraction(1, 3)
TWO_ROUNDS = [
    TableResult(1, (ANA, BEN), (2, 1)),
    TableResult(1, (CY, DI), (2, 0)),
    TableResult(2, (ANA, CY), (2, 0)),
    TableResult(2, (BEN, DI), (1, 1), draws=1),
]


def of(entry, outcomes, scoring=None):
    return next(row for row in compute_standings(ENTRIES, outcomes, scoring) if row.entry == entry)


def test_a_worked_event():
    rows = compute_standings(ENTRIES, TWO_ROUNDS)
    assert [(r.entry, r.points, r.omw, r.gw, r.ogw, r.behind_on) for r in rows] == [
        (ANA, 6, Fraction(5, 12), Fraction(4, 5), Fraction(4, 9), None),
        (CY, 3, Fraction(2, 3), Fraction(1, 2), Fraction(17, 30), "points"),
        (BEN, 1, Fraction(2, 3), Fraction(7, 18), Fraction(17, 30), "points"),
        (DI, 1, Fraction(5, 12), THIRD, Fraction(4, 9), "omw"),
    ]
    assert rows[2].record == (0, 1, 1)


def test_the_floor_is_exactly_a_third_or_as_chosen():
    share = of(DI, TWO_ROUNDS).match_win
    assert (share.unfloored, share.value, share.floored) == (Fraction(1, 6), THIRD, True)
    assert of(DI, TWO_ROUNDS, Scoring(floor=Fraction("0.33"))).gw == Fraction(33, 100)


def test_a_bye_is_a_win_of_two_games_against_no_opponent():
    outcomes = [TableResult(1, (ANA,), (2, 0)), TableResult(2, (BEN, ANA), (2, 0))]
    ana = of(ANA, outcomes)
    assert (ana.points, ana.gw, ana.opponents, ana.omw, ana.byes) == (
        3,
        Fraction(1, 2),
        (BEN,),
        1,
        1,
    )
    assert of(BEN, outcomes).omw == Fraction(1, 2)


def test_a_player_with_no_opponents_has_the_floor():
    row = of(ANA, [TableResult(1, (ANA,), (2, 0))])
    assert (row.omw, row.gw, row.ogw) == (THIRD, 1, THIRD)


def test_an_assigned_loss_counts_as_a_round_with_its_games():
    row = of(ANA, [TableResult(1, (ANA,), (0, 2)), TableResult(2, (ANA, BEN), (2, 0))])
    assert (row.match_win.value, row.gw, row.byes) == (Fraction(1, 2), Fraction(1, 2), 0)


def test_an_intentional_draw_is_a_point_and_three_drawn_games():
    row = of(ANA, [TableResult(1, (ANA, BEN), (0, 0), draws=3)])
    assert (row.points, row.game_win[:2]) == (1, (3, 9))


def test_an_unfinished_match_goes_to_whoever_won_more_games():
    assert of(BEN, [TableResult(1, (ANA, BEN), (0, 1))]).points == 3


def test_a_forfeit_that_nobody_wins_is_a_loss_for_both():
    rows = compute_standings([ANA, BEN], [TableResult(1, (ANA, BEN), (0, 0), forfeit=True)])
    assert [row.record for row in rows] == [(0, 1, 0)] * 2


def test_a_dropped_player_stays_and_counts_only_the_rounds_played():
    outcomes = [TableResult(1, (ANA, BEN), (2, 0)), TableResult(2, (BEN, CY), (2, 0))]
    assert of(ANA, outcomes).match_win.value == 1


@pytest.mark.parametrize(("wins", "points"), [((1, 0, 0), [3, 0, 0]), ((1, 1, 0), [1, 1, 0])])
def test_a_pods_winner_has_three_points_and_those_tied_for_first_one(wins, points):
    rows = compute_standings([ANA, BEN, CY], [TableResult(1, (ANA, BEN, CY), wins)])
    assert [row.points for row in rows] == points
    assert rows[0].opponents == (BEN, CY)


def test_the_lot_settles_what_nothing_else_does():
    rows = compute_standings([CY, ANA], [TableResult(1, (ANA, CY), (1, 1))])
    assert [(row.entry, row.behind_on) for row in rows] == [(CY, None), (ANA, "lot")]


def test_an_organiser_chooses_points_and_tiebreakers():
    scoring = Scoring(win=2, draw=2, tiebreakers=("ogw",))
    rows = compute_standings(ENTRIES, TWO_ROUNDS, scoring)
    assert [(r.entry, r.behind_on) for r in rows[1:]] == [(BEN, "points"), (CY, "lot"), (DI, "ogw")]


@pytest.mark.parametrize("floor", [THIRD, Fraction("0.33"), Fraction(0)])
def test_random_events_agree_with_plain_fractions(floor):
    chance, entries, outcomes = Random(1), range(15), []
    for number in range(1, 8):
        order = chance.sample(entries, chance.choice([9, 13, 15]))
        outcomes.append(TableResult(number, (order.pop(),), (2, 0)))
        for table in zip(order[::2], order[1::2], strict=True):
            wins = chance.choice([(2, 0), (1, 2), (1, 1), (0, 1)])
            outcomes.append(TableResult(number, table, wins, chance.randrange(2)))

    def own(entry):
        """Games won, lost and drawn in each of its rounds."""
        seats = [(o, o.entries.index(entry)) for o in outcomes if entry in o.entries]
        return [(o.wins[seat], o.wins[1 - seat], o.draws) for o, seat in seats]

    def points(entry):
        return sum(3 * (won > lost) + (won == lost) for won, lost, _ in own(entry))

    def mw(entry):
        return max(Fraction(points(entry), 3 * len(own(entry))), floor)

    def gw(entry):
        won, lost, drawn = map(sum, zip(*own(entry), strict=True))
        return max(Fraction(3 * won + drawn, 3 * (won + lost + drawn)), floor)

    def figures(entry):
        met = [e for o in outcomes if entry in o.entries for e in o.entries if e != entry]
        return points(entry), sum(map(mw, met)) / len(met), gw(entry), sum(map(gw, met)) / len(met)

    rows = compute_standings(entries, outcomes, Scoring(floor=floor))
    assert [row.entry for row in rows] == sorted(entries, key=figures, reverse=True)
    assert [(r.points, r.omw, r.gw, r.ogw) for r in rows] == [figures(r.entry) for r in rows]
