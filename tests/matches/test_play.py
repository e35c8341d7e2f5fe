"""Entering moves into stored games."""

from functools import partial

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.actors import SPECTATOR
from games.core.errors import IllegalMove, UnreadableMove
from games.core.history import replay_steps
from games.core.snapshots import take_snapshot
from games.registry import all_games
from hall.errors import Conflict
from matches import engine
from matches.scores import Score
from matches.services.answers import answer_requests
from matches.services.games import award_game, sit_down, start_game, use_sideboard
from matches.services.moves import EnteredMove
from matches.services.play import enter_move
from matches.services.results import confirm_result
from matches.services.time_calls import call_time
from matches.table import get_table
from tests.fixtures.running import at_once


@pytest.fixture
def table(playing, ana, ben):
    return playing("mythrel", ana, ben, ladder="events")


def lives(table):
    return [seat.values["life"] for seat in table.state.seats]


def test_a_double_tap_is_one_move_and_gets_the_same_answer(table, ana):
    tap = partial(enter_move, table.pk, "Ana: play Fen Tick", key="k", after=table.game.last_key)
    assert tap(by=ana) == tap(by=ana)
    assert table.lines == ["Ana: play Fen Tick"]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("keys", "conflicts"), [("abcd", 3), ("aaaa", 0)])
def test_phones_that_move_at_once_make_one_move(table, ana, keys, conflicts):
    tap = partial(enter_move, table.pk, "Ana: end", after=table.game.last_key, by=ana)
    answers = at_once(*(partial(tap, key=key) for key in keys))
    assert sum(isinstance(answer, Conflict) for answer in answers) == conflicts
    assert sum(isinstance(answer, EnteredMove) for answer in answers) == 4 - conflicts
    assert table.lines == ["Ana: end"]


def test_a_refused_move_stores_nothing(table):
    before = table.match.version, table.game.snapshot
    with pytest.raises(IllegalMove, match="costs 5 mana"):
        table.enter("Ana: play Moor Giant")
    assert (table.match.version, table.game.snapshot, table.lines) == (*before, [])


def test_a_slip_onto_the_wrong_seat_ends_nobodys_turn(table):
    table.enter("Ana: play Fen Tick")
    with pytest.raises(IllegalMove, match="It is Ana's turn"):
        table.enter("Ben: play Fen Tick")


def test_only_players_and_officials_enter_moves(table, person, judge):
    for stranger in (SPECTATOR, person("Cleo")):
        with pytest.raises(PermissionDenied):
            table.enter("Ana: end", by=stranger)
    table.enter("Ana: end", by=judge)
    assert table.lines == ["Ana: end"]


def test_an_undo_takes_back_all_that_a_move_caused_and_play_goes_on(table, ana):
    table.enter("Ana: play Ember Whelp", "Ana: end", "Ben: play Fen Tick", "Ben: end")
    before = take_snapshot(table.state), get_table(ana, table.match, table.game).offers
    table.enter("Ana: attack Ember Whelp -> Fen Tick", "Ana: undo")
    assert (take_snapshot(table.state), get_table(ana, table.match, table.game).offers) == before
    table.enter("Ana: attack Ember Whelp -> Ben")
    folded = replay_steps(table.state.setup, engine.load_steps(table.match, table.game))
    assert take_snapshot(folded) == take_snapshot(table.state)


def test_undoing_the_winning_move_withdraws_the_reported_result(table, judge):
    table.enter("Ana: adjust Ben -> life 2", by=judge)
    table.enter("Ana: play Ember Whelp", "Ana: attack Ember Whelp -> Ben")
    assert (table.match.result.status, table.match.score) == ("reported", None)
    table.enter("Ana: undo")
    assert (table.match.result, table.game.finished, lives(table)) == (None, False, [35, 2])


def test_after_a_confirmed_result_only_an_official_reopens_the_game(table, judge):
    table.enter("Ben: concede")
    assert table.match.score == Score((1, 0))
    with pytest.raises(ValidationError, match="only an official"):
        table.enter("Ben: undo")
    table.enter("Ben: undo", by=judge)
    assert table.match.result is None


def test_an_override_waits_for_an_opponent_who_has_a_device(table, ana, ben):
    sit_down(table.pk, by=ben)
    assert table.enter("Ana: adjust Ben -> life 3", key="p", agreed=True, reason="Typo").proposed
    assert answer_requests(table.pk, ["p"], agree=True, by=ana).proposed
    assert lives(table) == [35, 35]
    move = answer_requests(table.pk, ["p"], agree=True, by=ben).move
    assert (lives(table), move.reason, table.game.partly_manual) == ([35, 3], "Typo", True)


def test_nobody_concedes_for_a_player_who_has_a_device(table, ana, ben):
    sit_down(table.pk, by=ben)
    with pytest.raises(PermissionDenied):
        table.enter("Ben: concede", by=ana)


def test_in_a_dealt_game_each_moves_for_themselves_alone(playing, ana, ben, judge):
    table = playing("mythrel", ana, ben, mode="dealt")
    for other in (ana, judge):
        with pytest.raises(PermissionDenied):
            table.enter("Ben: keep", by=other)
    assert table.enter("Ana: adjust Ben -> life 1", agreed=True).proposed


def test_in_a_dealt_game_an_undo_needs_consent_once_something_was_shown(playing, ana, ben):
    table = playing("mythrel", ana, ben, mode="dealt")
    assert not table.enter("Ana: keep", "Ana: undo").proposed
    assert table.enter("Ana: mulligan", "Ana: undo", by=ana).proposed


def test_best_of_three_ends_at_two_wins_and_the_start_alternates(playing, ana, ben):
    table, starters = playing("mythrel", ana, ben, best_of=3, ladder="events"), []
    for loser in ("Ben", "Ana", "Ben"):
        assert table.match.result is None
        start_game(table.pk, by=ana)
        starters.append(table.state.seats[0].name)
        table.enter(f"{loser}: concede")
    assert (starters, table.match.score) == (["Ana", "Ben", "Ana"], Score((2, 1)))
    with pytest.raises(ValidationError, match="over"):
        start_game(table.pk, by=ana)


def test_a_running_total_can_beat_more_games_won(playing, ana, ben, judge):
    table = playing("mythrel", ana, ben, best_of=3, running_total=True)
    for loser, winner, left in [("Ben", "Ana", 2), ("Ben", "Ana", 3), ("Ana", "Ben", 30)]:
        start_game(table.pk, by=judge)
        table.enter(f"Ana: adjust {winner} -> life {left}", by=judge)
        table.enter(f"Ana: adjust {loser} -> life 0", by=judge)
    assert table.match.score == Score((0, 1))


@pytest.mark.parametrize(("decisive", "score"), [(False, Score((0, 0), 1)), (True, Score((0, 1)))])
def test_when_time_is_called_each_seat_has_one_more_turn(table, ana, ben, judge, decisive, score):
    table.enter("Ana: play Ink of Veins")
    call_time(table.pk, favoured_side=0 if decisive else None, by=judge)
    table.enter("Ana: end", "Ben: play Fen Tick", "Ben: end", "Ana: play Fen Tick")
    assert not table.game.finished
    table.enter("Ana: end")
    proposed = table.match.result.number
    for _ in range(2):
        confirm_result(table.pk, proposed, by=ben)
    assert table.match.score is None
    confirm_result(table.pk, proposed, by=ana)
    assert table.match.score == score


def test_an_awarded_game_counts_and_cannot_be_undone(playing, ana, ben, judge):
    table = playing("mythrel", ana, ben, best_of=3)
    table.enter("Ana: end")
    with pytest.raises(PermissionDenied):
        award_game(table.pk, 0, by=ana)
    award_game(table.pk, 1, by=judge, reason="Ana came late.")
    with pytest.raises(ValidationError, match=r"Ana came late\. The game is awarded to Ben"):
        table.enter("Ana: undo")
    award_game(table.pk, 1, by=judge)
    assert table.match.score == Score((0, 2))


def test_who_starts_can_change_until_the_first_move(table, ana):
    start_game(table.pk, by=ana, first=1)
    table.enter("Ben: play Fen Tick")
    with pytest.raises(ValidationError, match="has begun"):
        start_game(table.pk, by=ana, first=0)
    assert table.match.games.count() == 1


def test_the_sideboard_is_used_between_games_and_keeps_the_decks_size(playing, ana, ben):
    table = playing("battlegrounds", ana, ben, decks=True, best_of=3)
    deck = table.match.seats.get(player=ana.player).deck
    names = [*deck.names()[1:], deck.names(sideboard=True)[0]]
    counts = {name: names.count(name) for name in names}
    with pytest.raises(ValidationError, match="between games"):
        use_sideboard(table.pk, counts, by=ana)
    table.enter("Ben: concede")
    with pytest.raises(ValidationError, match="You brought 0 of Nothing"):
        use_sideboard(table.pk, {**counts, "Nothing": 1}, by=ana)
    use_sideboard(table.pk, counts, by=ana)
    start_game(table.pk, by=ana)
    assert list(table.state.setup.decks[1]) == sorted(names)


def test_a_move_reads_no_earlier_moves(table):
    with CaptureQueriesContext(connection) as queries:
        table.enter("Ana: end")
    reads = [query["sql"] for query in queries if 'FROM "matches_move"' in query["sql"]]
    assert ['."key" = ' in sql for sql in reads] == [True]


@pytest.mark.parametrize(
    ("key", "line"),
    [
        ("mythrel", "Ben: deckout"),
        ("mythrel", "Ana: deckout both"),
        ("battlegrounds", "Ben: deckout"),
    ],
)
def test_a_player_with_a_device_is_asked_before_they_are_out_of_cards(playing, ana, ben, key, line):
    table = playing(key, ana, ben)
    sit_down(table.pk, by=ben)
    assert table.enter(line, by=ana, key="p", agreed=True).proposed
    assert not table.game.finished
    answer_requests(table.pk, ["p"], agree=True, by=ben)
    assert table.game.finished


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_no_count_is_adjusted_below_zero(playing, ana, ben, judge, game):
    table = playing(game.key, ana, ben)
    for key in {*game.rules.totals} - {"life", "stamina", "health", "attack", "defense"}:
        with pytest.raises(UnreadableMove, match="cannot go below 0"):
            table.enter(f"Ana: adjust Ana -> {key} -99", by=judge)
    table.enter(f"Ana: adjust Ana -> {game.rules.totals[0]} +1", by=judge)
    assert len(table.lines) == 1
