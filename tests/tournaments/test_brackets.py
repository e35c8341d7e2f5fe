from collections import Counter
from random import Random

import pytest

from tournaments.brackets import build_bracket, seed_order, top_cut

EIGHT = range(1, 9)


def champion(bracket):
    return bracket.matches[-1].winner if bracket.matches else bracket.seeds[0]


def played(seeds, choose, **options):
    """The finished bracket, and each match's (winner, loser)."""
    winners, results = {}, []
    while ready := (state := build_bracket(seeds, winners, **options)).ready:
        assert max(Counter(entry for match in ready for entry in match.entries).values()) == 1
        for match in ready:
            winner = winners[match.key] = choose(match.entries)
            results.append((winner, sum(match.entries) - winner))
    assert state.finished
    return state, results


def ready(state):
    return [match.entries for match in state.ready]


def test_the_best_seeds_meet_last():
    assert seed_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]
    state, results = played(EIGHT, min)
    assert results[4:] == [(1, 4), (2, 3), (1, 2)]
    assert state.ranking == list(EIGHT)
    titles = [column[0].title for column in state.parts["winners"]]
    assert titles == ["Quarter-finals", "Semi-finals", "Final"]


def test_the_best_seeds_have_the_byes():
    assert ready(build_bracket(range(1, 7))) == [(4, 5), (3, 6)]


@pytest.mark.parametrize("size", range(1, 19))
@pytest.mark.parametrize("lives", [1, 2])
def test_all_but_the_champion_lose_as_often_as_they_may(size, lives):
    seeds = range(1, size + 1)
    state, results = played(seeds, Random(size).choice, double=lives == 2)
    losses = Counter(loser for _, loser in results)
    assert losses.pop(champion(state), 0) < lives
    assert losses == {seed: lives for seed in seeds if seed != champion(state)}
    assert state.ranking[0] == champion(state)
    assert sorted(state.ranking) == list(seeds)


def test_the_grand_final_is_played_again_only_if_the_challenger_wins_it():
    upset = {"W1-1": 1, "F1-1": 2}
    assert [match.title for match in build_bracket([1, 2], upset, double=True).ready] == [
        "Grand final, reset"
    ]
    assert champion(build_bracket([1, 2], upset, double=True)) is None
    assert champion(build_bracket([1, 2], {"W1-1": 1, "F1-1": 1}, double=True)) == 1


def test_the_losers_side_puts_off_rematches():
    state, _ = played(range(1, 17), min, double=True)
    early = [*state.parts["winners"], *state.parts["losers"][:3]]
    meetings = Counter(match.entries for column in early for match in column)
    assert max(meetings.values()) == 1


def test_when_a_qualifier_drops_the_next_player_takes_the_place():
    assert top_cut(EIGHT, 4, dropped={2}) == [1, 3, 4, 5]


def test_a_drop_during_the_bracket_is_a_walkover_and_undoes_no_result():
    state = build_bracket([1, 2, 3, 4], {"W1-1": 1, "W1-2": 3}, dropped={1})
    assert [match.state for match in state.matches] == ["played", "played", "walkover"]
    assert state.ranking == [3, 1, 2, 4]


def test_a_loss_for_both_leaves_the_next_opponent_a_walkover():
    assert champion(build_bracket([1, 2, 3, 4], {"W1-1": None, "W1-2": 2})) == 2


def test_a_correction_reopens_the_match_that_its_old_winner_went_on_to_win():
    assert ready(build_bracket([1, 2, 3, 4], {"W1-1": 4, "W1-2": 2, "W2-1": 1})) == [(2, 4)]
