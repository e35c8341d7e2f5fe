from datetime import timedelta
from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts.actors import SYSTEM
from accounts.hooks import player_exported
from accounts.services.merging import merge_players
from hall.background import PERIODIC_TASKS, oldest_pending
from matches.models import Match
from matches.scores import Score
from matches.services.results import confirm_result, report_result, withdraw_result
from matches.services.seating import delete_matches
from ratings import tasks
from ratings.models import PendingRating, Rating, RatingChange
from ratings.services import rating
from ratings.services.rating import rebuild_ratings, update_ratings
from tests.fixtures.ratings import from_scratch, named, play, ratings_now
from tests.fixtures.running import run_command

pytestmark = pytest.mark.django_db


def record_of(name):
    return Rating.objects.values_list("won", "lost", "drew").get(player__name=name)


def test_a_result_waits_for_the_worker_and_counts_once():
    play("Ana Ben", 2, 1)
    assert ratings_now() == {}
    assert (update_ratings(), update_ratings()) == (1, 0)
    assert ratings_now() == {"Ana": 1208, "Ben": 1192}


def test_a_worker_that_was_down_catches_up_in_order():
    play("Ana Ben", 2, 0)
    play("Ben Ana", 2, 0)
    assert any(oldest_pending())
    assert tasks.rate.name in PERIODIC_TASKS
    tasks.rate()
    assert ratings_now() == {"Ana": 1199.247, "Ben": 1199.983}
    assert not any(oldest_pending())


def test_the_order_is_that_of_the_results_and_not_of_the_pairings():
    paired_first = play("Ben Ana")
    play("Ana Ben", 2, 0)
    report_result(paired_first.pk, Score((2, 0)), by=SYSTEM)
    update_ratings()
    assert ratings_now() == {"Ana": 1199.247, "Ben": 1199.983}


def test_a_result_that_commits_late_takes_its_place_in_the_order():
    later = play("Ben Ana", 2, 0)
    update_ratings()
    earlier = play("Ana Ben", 2, 0)
    Match.objects.filter(pk=earlier.pk).update(finished_at=later.finished_at - timedelta(seconds=1))
    update_ratings()
    assert ratings_now() == {"Ana": 1199.247, "Ben": 1199.983}


def test_a_new_result_rates_nothing_before_it_again():
    play("Ana Ben", 2, 0)
    update_ratings()
    play("Ana Ben", 2, 0)
    assert update_ratings() == 1


def test_only_a_confirmed_result_is_rated(ana, ben):
    match = play("Ana Ben")
    reported = report_result(match.pk, Score((2, 0)), by=ana)
    assert update_ratings() == 0
    confirm_result(match.pk, reported.number, by=ben)
    assert update_ratings() == 1


@pytest.mark.parametrize("how", [{"forfeit": True}, {"ladder": ""}])
def test_no_shows_and_unrated_matches_move_nothing(how):
    play("Ana Ben", 2, 0, **how)
    update_ratings()
    assert not Rating.objects.exists()
    assert not PendingRating.objects.exists()


def test_each_game_and_realm_has_a_ladder_of_its_own():
    play("Ana Ben", 2, 0)
    play("Ana Ben", 0, 2, ladder="vortex")
    play("Ana Ben", 1, 1, game="battlegrounds")
    update_ratings()
    assert ratings_now() == {"Ana": 1208, "Ben": 1192}
    assert ratings_now(ladder="vortex") == {"Ana": 1192, "Ben": 1208}
    assert ratings_now("battlegrounds") == {"Ana": 1200, "Ben": 1200}


def test_partners_share_a_result():
    play("Ana Ben Cy Di", 2, 0, game="myth")
    update_ratings()
    assert ratings_now("myth") == {"Ana": 1208, "Cy": 1208, "Ben": 1192, "Di": 1192}


def test_a_correction_reaches_everyone_who_played_since():
    first = play("Ana Ben", 2, 0)
    play("Ben Cy", 2, 0)
    play("Cy Di", 2, 0)
    update_ratings()
    before = Rating.objects.get(player__name="Di").value
    report_result(first.pk, Score((0, 2)), by=SYSTEM)
    update_ratings()
    assert ratings_now() == from_scratch()
    assert Rating.objects.get(player__name="Di").value != before
    assert (record_of("Ana"), record_of("Ben")) == ((0, 1, 0), (2, 0, 0))


@pytest.mark.parametrize(
    "undo", [lambda pk: delete_matches([pk]), lambda pk: withdraw_result(pk, by=SYSTEM)]
)
def test_a_result_that_is_taken_back_leaves_no_trace(undo):
    first = play("Ana Ben", 2, 0)
    play("Ben Cy", 2, 0)
    update_ratings()
    undo(first.pk)
    update_ratings()
    assert ratings_now() == {"Ben": 1208, "Cy": 1192}


def test_a_merge_rates_both_histories_as_one():
    play("Ana Ben", 2, 0)
    play("Ben Anna", 2, 0)
    update_ratings()
    merge_players(named("Ana").pk, named("Anna").pk, by=SYSTEM)
    update_ratings()
    assert ratings_now() == {"Ana": 1199.247, "Ben": 1199.983}
    assert Rating.objects.count() == 2


def test_a_result_that_rolls_back_owes_nothing():
    with transaction.atomic():
        play("Ana Ben", 2, 0)
        transaction.set_rollback(True)
    assert not PendingRating.objects.exists()


def test_a_run_that_dies_changes_nothing_and_is_made_up(monkeypatch):
    play("Ana Ben", 2, 0)
    with monkeypatch.context() as patch:
        patch.setattr(rating, "_store", lambda ratings: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            update_ratings()
    assert not RatingChange.objects.exists()
    update_ratings()
    assert ratings_now() == {"Ana": 1208, "Ben": 1192}


@pytest.mark.parametrize("seed", range(3))
def test_any_history_of_changes_equals_rating_from_scratch(seed, monkeypatch):
    monkeypatch.setattr(rating, "BATCH", 3)
    chance, matches = Random(seed), []
    scores = [(2, 0), (1, 2), (1, 1)]
    for _ in range(40):
        roll = chance.random()
        if roll < 0.6 or not matches:
            matches.append(play(chance.sample("ABCDEF", 2), *chance.choice(scores)).pk)
        elif roll < 0.85:
            score = Score(chance.choice(scores), forfeit=roll < 0.65)
            report_result(chance.choice(matches), score, by=SYSTEM)
        elif roll < 0.95:
            withdraw_result(chance.choice(matches), by=SYSTEM)
        else:
            delete_matches([matches.pop(chance.randrange(len(matches)))])
        if chance.random() < 0.4:
            update_ratings()
    update_ratings()
    assert ratings_now() == from_scratch()
    kept = set(Rating.objects.values_list("player", "value", "won", "lost", "drew"))
    rebuild_ratings(by=SYSTEM)
    assert set(Rating.objects.values_list("player", "value", "won", "lost", "drew")) == kept


def test_the_command_mends_damaged_ratings():
    play("Ana Ben", 2, 0)
    update_ratings()
    Rating.objects.update(value=9999)
    RatingChange.objects.update(before=5)
    assert run_command("ratings_rebuild", "--json").objects == [{"matches": 1}]
    assert ratings_now() == {"Ana": 1208, "Ben": 1192}


def test_only_an_administrator_rebuilds(organiser):
    with pytest.raises(PermissionDenied):
        rebuild_ratings(by=organiser)


def test_a_players_export_has_their_ratings():
    match = play("Ana Ben", 2, 0)
    update_ratings()
    export = {name: rows for part in player_exported(named("Ben")) for name, rows in part.items()}
    assert [row["value"] for row in export["ratings"]] == [1192]
    assert [(row["match"], row["after"]) for row in export["rating_changes"]] == [(match.pk, 1192)]
