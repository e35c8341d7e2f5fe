"""A change of the computer's clock moves nothing that runs out."""

from datetime import datetime, timedelta

import pytest
from celery import current_app
from django.utils import timezone

from accounts import tasks as account_tasks
from accounts.limits import RateLimit
from accounts.models import SecretLink
from accounts.services.links import find_link, new_link
from hall import steady
from hall.beat import UptimeScheduler
from hall.errors import RateLimited
from hall.models import TimeMark
from hall.tasks import save_time_mark
from matches.models import Match
from realms.registry import get_realm
from realms.selectors.play import queued_tickets
from realms.services.queue import join_queue
from realms.services.timeouts import run_clocks
from tests.fixtures.people import api_for, client_for
from tests.realms.conftest import meet
from tournaments.selectors.versions import event_version, lists_version
from tournaments.services import clock

HOUR, YEAR = 3600, 365 * 24 * 3600
both_ways = pytest.mark.parametrize("jump", [-HOUR, YEAR])


def seconds_since(moment):
    return pytest.approx((steady.now() - moment).total_seconds(), abs=5)


@both_ways
def test_steady_time_is_shared_and_lasts_through_a_restart_and_a_reboot(db, laptop, jump):
    start = steady.now()
    steady.save_mark()
    laptop.set_clock(jump)
    laptop.wait(100)
    assert seconds_since(start) == 100
    laptop.restart_hall()
    assert seconds_since(start) == 100
    steady.save_mark()
    laptop.wait(600)
    laptop.reboot()
    assert seconds_since(start) == 700


def test_a_laptop_that_boots_with_no_date_goes_on_from_where_it_stopped(db, laptop):
    start = steady.now()
    steady.save_mark()
    laptop.set_clock(-20 * YEAR)
    laptop.reboot()
    assert seconds_since(start) == 0
    laptop.set_clock(20 * YEAR)
    laptop.wait(100)
    assert seconds_since(start) == 100


@pytest.mark.parametrize(("age", "moved"), [(1, 31), (HOUR, 0), (-HOUR, 0)])
def test_a_running_process_follows_only_a_fresh_mark_from_another_machine(db, laptop, age, moved):
    steady.save_mark()
    laptop.wait(61)
    wall = timezone.now()
    ahead = wall + timedelta(seconds=30)
    TimeMark.objects.update(boot_id="another", steady=ahead, wall=wall - timedelta(seconds=age))
    assert seconds_since(wall) == moved


@both_ways
def test_an_events_clock_and_lists_go_on(day, laptop, jump):
    friday = day(2)
    clock.start_clock(friday.pair().pk, by=friday.by)
    laptop.set_clock(jump)
    round = api_for(friday.by).get(f"/api/v1/events/{friday.pk}/rounds/1/").json()
    by_the_wall = datetime.fromisoformat(round["ends_at"]) - timezone.now()
    assert [round["seconds_left"], by_the_wall.total_seconds()] == pytest.approx([3000] * 2, abs=5)
    assert friday.event.decks_closed
    friday.report_open_tables()
    assert lists_version(friday.pk) == event_version(friday.pk)


def test_nobody_jumps_a_waiting_list_when_the_clock_is_set_back(day, laptop):
    friday = day(3, cap=2)
    laptop.set_clock(-HOUR)
    friday.enter("Zed")
    friday.drop("Ana")
    assert [friday.entry(name).status == "waiting" for name in ("Cleo", "Zed")] == [False, True]


def test_a_result_after_the_clock_was_set_back_is_still_rated_later(day, laptop):
    friday = day(2)
    friday.play()
    laptop.set_clock(-HOUR)
    friday.play()
    assert list(Match.objects.order_by("finished_at")) == list(Match.objects.order_by("pk"))


@both_ways
def test_turns_queues_limits_links_and_sessions_go_on(samples, ana, ben, person, laptop, jump):
    game, limit, browser = samples("mythrel"), RateLimit("tries", 1, minutes=5), client_for(ana)
    table = meet(game, "origin", ana, ben)
    join_queue(game, get_realm(game, "origin"), by=person("Cy"))
    secret = new_link(SecretLink.Kind.PASSWORD, ana.player)
    limit.hit("key")
    laptop.set_clock(jump)
    run_clocks()
    account_tasks.delete_expired()
    assert 20 < api_for(ben).get(f"/api/v1{table.url}").json()["seconds_left"] <= 30
    assert queued_tickets().count() == 1
    assert find_link(SecretLink.Kind.PASSWORD, secret)
    assert browser.get("/account/").status_code == 200
    with pytest.raises(RateLimited, match="in 5 minutes"):
        limit.hit("key")
    laptop.wait(301)
    assert (queued_tickets().count(), bool(limit.hit("key"))) == (0, True)


def test_beat_goes_by_the_uptime(laptop, monkeypatch):
    beat, sent = UptimeScheduler(current_app), []
    monkeypatch.setattr(beat, "apply_entry", lambda entry, **_: sent.append(entry.task))
    monkeypatch.setitem(vars(beat), "producer", None)
    for jump, wait in ((0, 0), (HOUR, 0), (-2 * HOUR, 5)):
        laptop.set_clock(jump)
        laptop.wait(wait)
        assert beat.tick() <= 1
    assert sent.count(save_time_mark.name) == 2


def test_beats_messages_that_piled_up_count_as_one(db, laptop, monkeypatch):
    runs = []
    monkeypatch.setattr(steady, "save_mark", lambda: runs.append(1))
    for wait in (0, 0, 0, 5):
        laptop.wait(wait)
        save_time_mark.apply(headers={"periodic": True})
    assert len(runs) == 2
