"""A scorekeeper beside the other staff. tests/security has all that the duty may do."""

import pytest
from django.core.exceptions import PermissionDenied

from accounts.actors import SPECTATOR
from matches.access import is_official, reads_hidden_cards
from tests.fixtures.events import Day
from tests.fixtures.people import client_for
from tournaments.selectors.exports import export_event
from tournaments.services import conduct, deck_checks, events, results


def test_a_scorekeeper_runs_the_rounds_and_is_no_official(day, staff):
    friday = day()
    sam = staff(friday, "Sam", "scorekeeper")
    desk = Day(friday.event, sam)
    desk.enter("Ana", "Ben", "Cleo")
    desk.drop("Cleo")
    desk.play()
    assert desk.score("Ben", 2, 1).status == "confirmed"
    match = desk.table("Ben").match
    assert (is_official(sam, match), reads_hidden_cards(sam, match)) == (False, False)


def test_a_scorekeeper_reads_no_more_of_the_rulings_than_a_stranger(day, staff):
    friday = day(2)
    sam, ana = staff(friday, "Sam", "scorekeeper"), friday.entry("Ana")
    friday.pair()
    conduct.penalise(ana.pk, "warning", "Zqsecret", by=friday.by)
    deck_checks.check_random_table(friday.pk, by=friday.by)
    assert export_event(friday.event, "json", by=sam) == export_event(
        friday.event, "json", by=SPECTATOR
    )
    for page in ("desk/", "players/", "judging/", f"entries/{ana.pk}/manage/"):
        text = client_for(sam).get(f"/events/{friday.pk}/{page}").text
        assert not [
            word for word in ("Zqsecret", "Warning", "Penalties", "Deck check") if word in text
        ]


def test_an_organiser_who_plays_leaves_the_result_to_the_scorekeeper_and_still_judges(day, staff):
    friday = day(["Olga", "Ben"])
    sam, round = staff(friday, "Sam", "scorekeeper"), friday.pair()
    assert results.enter_slip(round, 1, "A", by=friday.by).status == "reported"
    assert conduct.penalise(friday.entry("Ben").pk, "warning", "Slow", by=friday.by)
    assert results.enter_slip(round, 1, "B", by=sam).status == "confirmed"


def test_a_scorekeeper_who_plays_is_no_official_even_as_the_only_staff(day, staff):
    friday = day()
    sam = staff(friday, "Sam", "scorekeeper")
    friday.enter("Sam", "Ben")
    round = friday.pair()
    assert results.enter_slip(round, 1, "A", by=sam).status == "reported"
    friday.event.staff.filter(duty="organiser").delete()
    assert not is_official(sam, friday.table("Sam").match)
    with pytest.raises(PermissionDenied):
        conduct.penalise(friday.entry("Ben").pk, "warning", "Slow", by=sam)


def test_a_judge_of_the_hall_who_keeps_score_still_judges(day, judge):
    friday = day(2)
    events.add_staff(friday.pk, judge.name, "scorekeeper", by=friday.by)
    Day(friday.event, judge).pair()
    assert conduct.penalise(friday.entry("Ben").pk, "warning", "Slow", by=judge)
