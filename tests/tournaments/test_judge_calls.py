"""A call waits, is claimed by one judge, and ends."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection

from accounts.actors import SYSTEM
from accounts.services.privacy import erase_player
from hall.errors import Conflict
from tests.fixtures.people import api_for, client_for
from tournaments.models import JudgeCall
from tournaments.selectors.calls import open_calls
from tournaments.selectors.versions import entry_version
from tournaments.services import calls, events, rounds


@pytest.fixture
def floor(day, staff):
    friday = day(4)
    friday.pair("Ana Ben", "Cleo Dev")
    table = friday.table("Ana").pk
    calls.call_judge(table, by=friday.actor("Ana"))
    return friday, table, staff(friday, "Kim", "judge"), staff(friday, "Lou", "judge")


def test_the_phone_promises_a_judge_only_while_one_has_the_call(floor):
    friday, table, kim, _ = floor
    phone, ben = client_for(friday.actor("Ben")), friday.entry("Ben")
    versions = {entry_version(friday.pk, ben.pk)}
    for step, says in (
        (calls.claim_call, "<b>Kim</b> has taken your call"),
        (calls.hand_back_call, "No judge has taken your call yet"),
        (calls.answer_call, "Call a judge"),
    ):
        step(table, by=kim)
        page = phone.get(ben.get_absolute_url()).text
        assert (says in page, "on the way" in page) == (True, step is calls.claim_call)
        versions.add(entry_version(friday.pk, ben.pk))
    assert len(versions) == 4


def test_the_second_judge_is_told_who_has_it_and_can_take_it_over(floor):
    friday, table, kim, lou = floor
    url = f"/api/v1/events/{friday.pk}/tables/{table}/call/claim/"
    assert [api_for(kim).post(url).json()["judge"] for _ in range(2)] == ["Kim", "Kim"]
    late = api_for(lou).post(url)
    assert (late.status_code, late.json()["detail"]) == (409, "Kim has taken the call at table 1.")
    assert api_for(lou).delete(url).status_code == 409
    assert api_for(lou).post(url, late.json()["answer"]).json()["judge"] == "Lou"
    with pytest.raises(Conflict, match="Lou has taken"):
        calls.claim_call(table, by=friday.by, take_from=kim.player_id)
    calls.answer_call(table, by=friday.actor("Ana"))
    with pytest.raises(Conflict, match="no longer needs"):
        calls.claim_call(table, by=kim)


def test_the_wait_is_counted_whatever_the_laptops_clock_says(floor, laptop):
    friday, _, kim, _ = floor
    laptop.set_clock(-3 * 3600)
    laptop.wait(90)
    (call,) = api_for(kim).get(f"/api/v1/events/{friday.pk}/calls/").json()["results"]
    assert (call["table"], call["judge"], call["seconds_waited"] // 30) == (1, None, 3)


def test_a_judge_takes_no_call_at_their_own_table(day, staff):
    friday = day()
    kim = staff(friday, "Kim", "judge")
    friday.enter("Kim", "Ben")
    friday.pair()
    calls.call_judge(friday.table("Ben").pk, by=friday.actor("Ben"))
    with pytest.raises(PermissionDenied, match="You play in this match"):
        calls.claim_call(friday.table("Ben").pk, by=kim)


@pytest.mark.parametrize("how", ["removed", "made scorekeeper", "deleted"])
def test_a_call_waits_again_when_its_judge_is_gone(floor, how):
    friday, table, kim, _ = floor
    calls.claim_call(table, by=kim)
    shown = entry_version(friday.pk, friday.entry("Ana").pk)
    if how == "removed":
        events.remove_staff(friday.pk, kim.player_id, by=friday.by)
    elif how == "deleted":
        erase_player(kim.player_id, by=SYSTEM)
    else:
        events.add_staff(friday.pk, "Kim", "scorekeeper", by=friday.by)
    assert [call.claimed_by for call in open_calls(friday.event)] == [None]
    assert entry_version(friday.pk, friday.entry("Ana").pk) > shown


def test_a_call_outlasts_its_result_but_not_its_round_or_its_event(floor):
    friday, table, _, _ = floor
    ana = friday.actor("Ana")
    friday.report_open_tables()
    friday.preview()
    assert len(open_calls(friday.event)) == 1
    friday.play()
    assert open_calls(friday.event) == []
    with pytest.raises(ValidationError, match="Round 1 is over"):
        calls.call_judge(table, by=ana)
    calls.call_judge(friday.table("Ana").pk, by=ana)
    events.finish_event(friday.pk, by=friday.by)
    assert open_calls(friday.event) == []
    with pytest.raises(ValidationError, match="is finished"):
        calls.call_judge(friday.table("Ana").pk, by=ana)


def test_a_round_that_is_taken_back_leaves_no_call(floor):
    friday, table, kim, _ = floor
    calls.claim_call(table, by=kim)
    rounds.take_back_round(friday.round.pk, by=friday.by)
    assert open_calls(friday.event) == []


def test_the_upgrade_closes_the_calls_that_were_forgotten(day):
    running, finished = day(2), day(2)
    tables = [event.play().pairings.get() for event in (running, running, finished)]
    events.finish_event(finished.pk, by=finished.by)
    JudgeCall.objects.bulk_create(JudgeCall(pairing=table) for table in tables)
    migration = import_module("tournaments.migrations.0016_judging")
    migration.close_forgotten_calls(apps, SimpleNamespace(connection=connection))
    assert JudgeCall.objects.get(answered_at=None).pairing == tables[1]
