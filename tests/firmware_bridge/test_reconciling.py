"""Play with the cards recorded: the counter against the engine."""

import pytest
from django.core.exceptions import ValidationError

from accounts import audit
from firmware_bridge.protocol import CounterEvent, set_line
from firmware_bridge.services import controls, rounds
from firmware_bridge.totals import Totals
from hall.errors import Conflict
from matches.services.answers import answer_requests
from matches.services.games import sit_down
from tests.firmware_bridge.tables import health, team_of, told
from tests.fixtures.people import client_for


@pytest.fixture
def place(table, judge):
    """A round's cards: Ana gives attack 15 and defense 6, and Ben attack 5 and defense 1."""
    lines = [
        *["Ana: play Achilles", "Ben: play Fjord Raider", "Ana: play Ares"],
        *["Ben: play Longship Crew", "Ana: play Cerberus", "Ben: play Village Watch"],
    ]
    return lambda count=6: table.enter(*lines[:count])


def test_the_table_tells_each_team_what_to_press(table, bens, place):
    bens.send()
    place(2)
    assert told(bens.team.check.presses) == [("green", 7)]
    assert told(team_of(table, 0).presses) == [("green", 2)]
    bens.points(7).send()
    assert (bens.team.check.differences, bens.team.check.presses) == ([], [])


def test_a_mismatch_shows_both_numbers_and_the_presses_that_mend_it(bens, place):
    place()
    bens.points(17).send()
    assert bens.team.check.differences == [("attack", 17, 15), ("defense", 0, 1)]
    assert told(bens.team.check.presses) == [("green+blue", 2), ("red", 1)]


def test_the_counter_may_end_a_round_before_the_table_or_after_it(table, anas, bens, place):
    place()
    bens.round(15, 1).send()
    anas.points(5, 6).send()
    assert (bens.team.check.differences, bens.team.check.presses) == ([], [])
    table.enter("Ana: score")
    assert (anas.team.check.differences, told(anas.team.check.presses)) == ([], [("green+red", 1)])
    anas.round().send()
    assert health(table) == [80, 66]
    assert anas.team.check.presses == bens.team.check.presses == []


def test_when_the_cards_stand_the_board_is_set(table, bens, ben, place):
    place()
    table.enter("Ana: score")
    bens.round(18, 1).send()
    assert (bens.team.check.differences, bens.team.check.presses) == ([("health", 63, 66)], None)
    controls.reset_to_record(bens.pk, reading=bens.team.reading.pk, by=ben)
    assert bens.send().set == set_line(Totals(0, 0, 66))
    assert "set to attack 0" in audit.entries(f"matches.match:{table.pk}").first().text


def test_when_the_counter_stands_the_record_is_adjusted(table, bens, ben, place):
    place()
    bens.points(17, 2).send()
    assert not controls.adjust_record(bens.pk, reading=bens.team.reading.pk, by=ben)
    assert table.lines[-2:] == ["Ben: adjust Ana -> attack +2", "Ben: adjust Ben -> defense +1"]
    table.enter("Ana: score")
    assert health(table) == [80, 65]


@pytest.mark.parametrize(("table_first", "applied"), [(True, True), (True, False), (False, True)])
def test_a_counter_can_stand_whichever_ended_the_round_first(
    table, bens, judge, place, table_first, applied
):
    place()
    if table_first:
        table.enter("Ana: score")
    (bens.round if applied else bens.points)(18, 1).send()
    controls.adjust_record(bens.pk, reading=bens.team.reading.pk, by=judge)
    assert bens.team.check.differences == []
    if not table_first:
        table.enter("Ana: score")
    assert health(table) == [80, 63]


def test_a_team_at_the_table_is_asked_before_the_counter_stands(table, bens, ana, ben, place):
    sit_down(table.pk, by=ana)
    place()
    bens.points(12, 1).send()
    for _ in range(2):
        assert controls.adjust_record(bens.pk, reading=bens.team.reading.pk, by=ben)
    assert bens.team.check.differences == [("attack", 12, 15)]
    answer_requests(table.pk, [table.game.requests.waiting().get().key], agree=True, by=ana)
    assert bens.team.check.differences == []


def test_a_choice_about_an_older_reading_is_refused(bens, ben, place):
    place()
    bens.points(3).send()
    shown = bens.team.reading.pk
    bens.points(1).send()
    with pytest.raises(Conflict):
        controls.adjust_record(bens.pk, reading=shown, by=ben)


def test_with_cards_no_counter_and_no_typing_scores_a_round(table, anas, bens, ana, place):
    place(1)
    anas.round(9).send()
    bens.round(9).send()
    assert health(table) == [80, 80]
    with pytest.raises(ValidationError, match="Cards are being recorded"):
        rounds.type_totals(table.pk, 0, round=1, attack=1, defense=1, by=ana)


@pytest.mark.parametrize(("side", "miscount"), [(1, (13, 1)), (1, (18, 1)), (0, (9, 6))])
def test_the_cards_stand_for_a_counter_that_ended_the_round_first(
    table, anas, bens, judge, place, side, miscount
):
    place()
    board = (anas, bens)[side]
    board.round(*miscount).send()
    target = board.team.check.target
    controls.reset_to_record(board.pk, reading=board.team.reading.pk, by=judge)
    board.say(CounterEvent.SET, target).send()
    assert (board.team.check.differences, board.team.check.presses) == ([], [])
    table.enter("Ana: score")
    assert (board.team.check.differences, board.team.check.presses) == ([], [])


def test_nobody_is_told_to_press_once_the_game_is_over(table, bens, ana, place):
    place()
    bens.points(15, 1).send()
    table.enter("Ana: score")
    assert "counter-press" in client_for(ana).get(table.url).text
    table.enter("Ben: concede")
    assert "counter-press" not in client_for(ana).get(table.url).text
