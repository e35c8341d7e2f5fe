"""Reporting, confirming and correcting, through the pages and the API."""

from functools import partial

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from games.registry import get_game
from hall.errors import Conflict
from matches.models import Match
from matches.scores import Score, usual_scores
from matches.services.casual import agree_to_rating, start_casual_match
from matches.services.results import confirm_result, dispute_result, report_result
from matches.services.seating import NewSeat, create_match
from tests.fixtures.people import api_for, client_for
from tests.fixtures.running import at_once

MYTHREL = get_game("mythrel")
WON, LOST = Score((2, 0)), Score((1, 2))


@pytest.fixture
def match(ana, ben):
    sittings = [NewSeat(ana.player), NewSeat(ben.player)]
    return create_match(MYTHREL, sittings, best_of=3, ladder="events")


def fresh(match):
    return Match.objects.get(pk=match.pk)


def test_a_report_counts_once_the_other_side_confirms_it(match, ana, ben):
    url = match.get_absolute_url()
    client_for(ana).post(f"{url}report/", {"wins_0": 2, "wins_1": 0, "draws": 0})
    assert client_for(ana).post(f"{url}confirm/", {"number": 1}).status_code == 403
    assert fresh(match).score is None
    assert "Confirm 2–0" in client_for(ben).get(url).text
    for _ in range(2):
        client_for(ben).post(f"{url}confirm/", {"number": 1})
    assert (fresh(match).score, match.results.count()) == (WON, 2)


def test_different_reports_are_a_dispute_that_an_official_settles(match, ana, ben, judge):
    report_result(match.pk, WON, by=ana)
    assert report_result(match.pk, LOST, by=ben).status == "disputed"
    assert report_result(match.pk, WON, by=judge).status == "confirmed"
    with pytest.raises(ValidationError, match="Ask a judge"):
        dispute_result(match.pk, 3, by=ben)


def test_nobody_confirms_a_score_that_they_did_not_see(match, ana, ben):
    report_result(match.pk, LOST, by=ana)
    report_result(match.pk, WON, by=ana)
    with pytest.raises(Conflict, match="changed meanwhile"):
        confirm_result(match.pk, 1, by=ben)


def test_a_correction_stands_beside_the_old_result_and_keeps_its_date(match, judge):
    report_result(match.pk, WON, by=judge)
    finished = fresh(match).finished_at
    report_result(match.pk, LOST, by=judge)
    assert [result.score for result in match.results.all()] == [WON, LOST]
    assert (fresh(match).score, fresh(match).finished_at) == (LOST, finished)


def test_a_report_that_arrives_again_after_a_correction_changes_nothing(match, judge):
    for key, score in [("a", WON), ("b", WON), ("c", LOST), ("b", WON), ("a", WON)]:
        report_result(match.pk, score, by=judge, key=key)
    assert fresh(match).score == LOST


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_players_who_report_at_once_confirm_each_other(match, ana, ben):
    at_once(*(partial(report_result, match.pk, WON, by=by) for by in (ana, ben)))
    assert [result.status for result in match.results.all()] == ["reported", "confirmed"]


def test_an_impossible_score_is_refused_and_the_form_keeps_it(match, ana):
    typed = {"wins_0": 2, "wins_1": 2, "draws": 0, "reason": "Close one"}
    page = client_for(ana).post(f"{match.get_absolute_url()}report/", typed).text
    assert "2–2 is not possible in a best of 3" in page
    assert "Close one" in page
    assert not match.results.exists()


@pytest.mark.parametrize(("sides", "best_of"), [(2, 1), (2, 3), (2, 5), (4, 1), (3, 3)])
def test_every_score_on_offer_is_possible(sides, best_of):
    scores = usual_scores(sides, best_of)
    assert {score.problem(sides, best_of) for score in scores} == {None}
    assert {score.winner for score in scores} == {None, *range(sides)}


def test_a_casual_match_is_rated_only_if_all_agree(samples, ana, ben, person):
    match = start_casual_match(samples("mythrel"), ["ben"], by=ana, rated=True)
    assert fresh(match).ladder == ""
    with pytest.raises(PermissionDenied):
        agree_to_rating(match.pk, True, by=person("Cleo"))
    assert agree_to_rating(match.pk, True, by=ben).ladder == "casual"
    report_result(match.pk, Score((1, 0)), by=ana)
    with pytest.raises(ValidationError, match="too late"):
        agree_to_rating(match.pk, False, by=ben)


def test_a_match_that_cannot_be_seated_leaves_no_new_players_behind(ana):
    page = client_for(ana).post("/matches/new/myth/", {"others": "Bo\nCy"}).text
    assert "MYTH seats 2 or 4 in teams of 2, not 3." in page
    assert "Bo\nCy" in page
    assert type(ana.player).objects.count() == 1


def test_the_api_plays_a_match_from_start_to_result(samples, ana, ben):
    samples("mythrel")
    hers, his = api_for(ana), api_for(ben)
    made = hers.post("/api/v1/matches/", {"game": "mythrel", "others": ["Ben"]}).json()
    url, key = f"/api/v1/matches/{made['id']}/", made["games"][0]["last_key"]
    move = {"line": "Ana: play Ember Whelp", "key": "1", "after": key}
    entered = hers.post(f"{url}moves/", move).json()
    assert entered == {"key": "1", "number": 1, "proposed": False, "outcome": "made"}
    assert his.post(f"{url}moves/", {**move, "key": "2"}).status_code == 409
    refused = hers.post(f"{url}moves/", {**move, "key": "2", "after": "1"})
    assert (refused.status_code, refused.json()["rule"]) == (422, "mana-cost")
    offers = hers.get(f"{url}table/").json()["offers"]
    assert [offer["line"] for offer in offers] == ["Ana: attack Ember Whelp -> Ben", "Ana: end"]

    reported = hers.post(f"{url}result/", {"wins": [1, 0]}).json()["result"]
    confirmed = his.post(f"{url}confirm/", {"number": reported["number"]}).json()["result"]
    assert (reported["status"], confirmed["status"]) == ("reported", "confirmed")
    assert his.post(f"{url}games/1/comments/", {"move": 1, "text": "Quick"}).status_code == 201
    assert api_for().get(f"{url}games/1/comments/").json()["results"][0]["author"] == "Ben"
    record = api_for().get(f"{url}games/1/record/").text
    assert hers.post("/api/v1/matches/check/", {"text": record}).json()["legal"]
    assert hers.post("/api/v1/matches/upload/", {"text": record}).json()["uploaded"]
    listed = api_for().get(f"/api/v1/matches/?player={ben.player_id}").json()["results"]
    assert [each["id"] for each in listed] == [made["id"]]


@pytest.mark.parametrize("url", ["/matches/", "/api/v1/matches/"])
def test_a_list_costs_no_more_queries_with_more_matches(
    url, ana, ben, django_assert_max_num_queries
):
    for _ in range(12):
        create_match(MYTHREL, [NewSeat(ana.player), NewSeat(ben.player)])
    with django_assert_max_num_queries(5):
        assert client_for().get(url).text.count("Ben") >= 12


def test_an_unchanged_poll_is_one_query(match, ana, django_assert_num_queries):
    client = client_for(ana)
    with django_assert_num_queries(1):
        assert client.get(f"/matches/{match.pk}/table/position/?v=0").status_code == 204


def test_only_a_judge_gives_a_score_to_a_dealt_match_outside_an_event(playing, ana, ben, judge):
    table = playing("mythrel", ana, ben, mode="dealt")
    with pytest.raises(PermissionDenied, match="The hall scores this match"):
        report_result(table.pk, Score((1, 0)), by=ana)
    report_result(table.pk, Score((1, 0)), by=judge)
    assert table.match.score == Score((1, 0))
