"""What winning, losing, conceding and leaving cost in each realm."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from accounts.actors import SYSTEM, Actor
from accounts.services.bans import ban_player
from accounts.services.merging import merge_players
from games.core.judging import find_first_difference
from matches import engine
from matches.scores import Score
from matches.services.answers import answer_requests
from matches.services.results import report_result, withdraw_result
from ratings import selectors as ratings
from ratings.services.rating import update_ratings
from realms.models import Ticket
from realms.registry import get_realm
from realms.selectors.collection import scales_of
from realms.selectors.play import current_match
from realms.selectors.rankings import ranking_rows, win_loss_records
from realms.services import outcomes
from realms.services.leaving import leave_match
from realms.services.lobby import update_realm
from realms.services.queue import join_queue
from tests.fixtures.people import client_for
from tests.fixtures.ratings import named, ratings_now
from tests.realms.conftest import beat, give_scales, let_pass, meet


@pytest.fixture
def mythrel(mythrel):
    update_realm(mythrel, get_realm(mythrel, "league"), least_level=1, by=SYSTEM)
    return mythrel


def record_of(game, realm=None):
    rows = ranking_rows(game, win_loss_records(game, realm and get_realm(game, realm)))
    return {row.player: (row.won, row.lost, row.drew) for row in rows}


@pytest.mark.parametrize("realm", ["origin", "vortex", "league", "gauntlet"])
def test_leaving_is_a_loss_on_the_realms_own_ladder(mythrel, realm, ana, ben):
    beat(mythrel, realm, ana, ben)
    update_ratings()
    assert record_of(mythrel) == record_of(mythrel, realm) == {"Ana": (1, 0, 0), "Ben": (0, 1, 0)}
    for ladder in mythrel.ladders:
        assert ratings_now(ladder=ladder) == ({"Ana": 1208, "Ben": 1192} if ladder == realm else {})


def test_leaving_tranquil_costs_nothing(mythrel, ana, ben):
    table = beat(mythrel, "tranquil", ana, ben)
    assert table.match.score.winner is None
    assert (record_of(mythrel), current_match(ana.player)) == ({}, None)


@pytest.mark.parametrize("realm", ["tranquil", "gauntlet"])
def test_conceding_ends_the_game(mythrel, realm, ana, ben):
    table = meet(mythrel, realm, ana, ben)
    table.enter("Ben: concede")
    assert table.match.score == Score((1, 0))


@pytest.mark.parametrize("realm", ["origin", "vortex", "league"])
def test_an_idle_seat_must_be_finished_off_while_its_player_is_free_to_go(mythrel, realm, ana, ben):
    table = meet(mythrel, realm, ana, ben)
    table.enter("Ben: concede", "Ana: keep")
    leave_match(table.pk, by=ben)
    assert (table.match.score, current_match(ben.player)) == (None, None)
    assert "Defeat their idle seat" in client_for(ana).get(table.url).text
    assert "free to start another" in client_for(ben).get(table.url).text
    table.enter("Ana: adjust Ben -> life 0", by=SYSTEM)
    assert record_of(mythrel) == {"Ana": (1, 0, 0), "Ben": (0, 1, 0)}


@pytest.mark.parametrize("how", ["leaves", "concedes", "walks away", "runs out of cards"])
def test_if_the_idle_seat_is_not_finished_off_both_lose(mythrel, how, ana, ben):
    table = meet(mythrel, "origin", ana, ben)
    table.enter("Ben: concede", "Ana: keep")
    steps = {
        "leaves": lambda: leave_match(table.pk, by=ana),
        "concedes": lambda: table.enter("Ana: concede"),
        "walks away": lambda: let_pass(60),
        "runs out of cards": lambda: table.enter("Ana: end"),
    }
    for _ in range(30):
        if not table.game.finished:
            steps[how]()
    update_ratings()
    assert record_of(mythrel) == {"Ana": (0, 1, 0), "Ben": (0, 1, 0)}
    assert ratings_now(ladder="origin") == {"Ana": 1192, "Ben": 1192}
    assert [
        working.mean_change for working in ratings.calculations_by_match([table.pk])[table.pk]
    ] == [-8, -8]
    assert [(r.lost, r.drew) for r in ratings.head_to_head(ana.player, mythrel, "origin")] == [
        (1, 0)
    ]
    assert "both lose" in client_for().get(f"/matches/{table.pk}/").text
    assert find_first_difference(engine.load_transcript(table.match, table.game)) is None


def test_a_concession_is_taken_back_only_with_consent(mythrel, ana, ben):
    table = meet(mythrel, "origin", ana, ben)
    assert table.enter("Ben: concede", "Ben: undo").proposed
    answer_requests(table.pk, [table.game.requests.waiting().get().key], agree=True, by=ana)
    assert current_match(ben.player)


def test_the_gauntlet_pays_one_to_four_and_takes_one_but_never_below_nothing(mythrel, ana, ben):
    assert {outcomes._earnings("won") for _ in range(300)} == {1, 2, 3, 4}
    beat(mythrel, "gauntlet", ana, ben)
    won = scales_of(ana.player)
    assert (1 <= won <= 4, scales_of(ben.player)) == (True, 0)
    beat(mythrel, "gauntlet", ben, ana)
    assert scales_of(ana.player) == won - 1


def test_a_corrected_result_takes_back_what_it_paid(mythrel, ana, ben):
    give_scales(ana, 10)
    give_scales(ben, 10)
    table = beat(mythrel, "gauntlet", ana, ben)
    won = scales_of(ana.player)
    report_result(table.pk, Score((1, 0)), by=SYSTEM)
    assert (scales_of(ana.player), scales_of(ben.player)) == (won, 9)
    report_result(table.pk, Score((0, 1)), by=SYSTEM)
    assert (scales_of(ana.player), 11 <= scales_of(ben.player) <= 14) == (9, True)
    withdraw_result(table.pk, by=SYSTEM)
    assert (scales_of(ana.player), scales_of(ben.player), record_of(mythrel)) == (10, 10, {})


def test_a_merge_adds_two_records_together(mythrel, ana, ben):
    guest = Actor.of(named("Anna"))
    beat(mythrel, "origin", ana, ben)
    beat(mythrel, "origin", ben, guest)
    merge_players(ana.player_id, guest.player_id, by=SYSTEM)
    assert record_of(mythrel) == {"Ana": (1, 1, 0), "Ben": (1, 1, 0)}


def test_the_rankings_add_up_the_realms_and_equal_records_share_a_rank(mythrel, ana, ben, person):
    cleo = person("Cleo")
    for realm, winner, loser in [
        ("origin", ana, ben),
        ("vortex", ana, cleo),
        ("tranquil", ben, ana),
    ]:
        beat(mythrel, realm, winner, loser)
    update_ratings()
    rows = ranking_rows(mythrel, win_loss_records(mythrel))
    assert [(row.rank, row.player, row.won) for row in rows] == [
        (1, "Ana", 2),
        (2, "Ben", 0),
        (2, "Cleo", 0),
    ]
    assert (rows[0].level, rows[0].ratings) == (1, {"origin": 1208, "vortex": 1208})


def test_only_its_players_leave_a_match_and_an_events_is_conceded(
    mythrel, playing, ana, ben, judge
):
    with pytest.raises(PermissionDenied):
        leave_match(meet(mythrel, "origin", ana, ben).pk, by=judge)
    with pytest.raises(ValidationError, match="Concede this one"):
        leave_match(playing("mythrel", ana, ben, mode="dealt").pk, by=ana)


def test_a_ban_ends_a_game_and_a_wait_at_once(
    mythrel, ana, ben, person, django_capture_on_commit_callbacks
):
    table, cleo, page = meet(mythrel, "origin", ana, ben), person("Cleo"), client_for(ben)
    join_queue(mythrel, get_realm(mythrel), by=cleo)
    with django_capture_on_commit_callbacks(execute=True):
        for actor in (ben, cleo):
            ban_player(actor.player_id, "Cheating", by=SYSTEM)
    assert (table.match.score, Ticket.objects.exists()) == (Score((1, 0)), False)
    assert page.post("/online/mythrel/", {"realm": "origin"}).status_code == 403
