from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event

import pytest
from django.db import connection

from accounts.actors import SYSTEM
from accounts.services.merging import merge_players
from matches.scores import Score
from matches.services.results import report_result
from matches.services.seating import delete_matches
from ratings.models import Rating, RatingChange
from ratings.services import rating
from ratings.services.rating import rebuild_ratings, update_ratings
from tests.fixtures.ratings import from_scratch, named, play, ratings_now
from tests.fixtures.running import at_once

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def in_thread(pool, call):
    def run():
        try:
            return call()
        finally:
            connection.close()

    return pool.submit(run)


@contextmanager
def held_before_storing(monkeypatch, call):
    """Runs `call` in a thread, and keeps it in the middle of its work while the block runs."""
    reached, released, store = Event(), Event(), rating._store

    def wait_then_store(ratings):
        if not reached.is_set():
            reached.set()
            assert released.wait(30)
        store(ratings)

    monkeypatch.setattr(rating, "_store", wait_then_store)
    with ThreadPoolExecutor(2) as pool:
        running = in_thread(pool, call)
        assert reached.wait(30)
        try:
            yield pool
        finally:
            released.set()
        running.result()


def test_workers_at_the_same_moment_rate_each_match_once():
    for _ in range(5):
        play("Ana Ben", 2, 0)
    assert sorted(at_once(*[update_ratings] * 4)) == [0, 0, 0, 5]
    assert ratings_now() == from_scratch()


def test_results_and_workers_all_at_once_lose_nothing():
    matches = [play(["Ana", name]) for name in "BCDEFG"]

    def report_and_rate(match):
        report_result(match.pk, Score((2, 1)), by=SYSTEM)
        update_ratings()

    assert at_once(*(partial(report_and_rate, match) for match in matches)) == [None] * 6
    assert ratings_now() == from_scratch()
    assert RatingChange.objects.count() == 12


@pytest.mark.parametrize("first", [update_ratings, partial(rebuild_ratings, by=SYSTEM)])
def test_a_second_worker_waits_for_the_first(monkeypatch, first):
    play("Ana Ben", 2, 0)
    if first is not update_ratings:
        update_ratings()
    with held_before_storing(monkeypatch, first) as pool:
        play("Ben Ana", 2, 0)
        second = in_thread(pool, update_ratings)
        with pytest.raises(TimeoutError):
            second.result(0.3)
    second.result()
    assert ratings_now() == {"Ana": 1199.247, "Ben": 1199.983}


@pytest.mark.parametrize(
    ("meanwhile", "ratings"),
    [
        (lambda pk: report_result(pk, Score((0, 2)), by=SYSTEM), {"Ana": 1192, "Ben": 1208}),
        (lambda pk: delete_matches([pk]), {}),
        (
            lambda pk: merge_players(named("Cy").pk, named("Ana").pk, by=SYSTEM),
            {"Cy": 1208, "Ben": 1192},
        ),
    ],
    ids=["corrected", "discarded", "merged"],
)
def test_a_change_while_its_match_is_being_rated_is_not_lost(monkeypatch, meanwhile, ratings):
    match = play("Ana Ben", 2, 0)
    with held_before_storing(monkeypatch, update_ratings):
        meanwhile(match.pk)
    update_ratings()
    assert ratings_now() == ratings
    assert Rating.objects.count() == len(ratings)
