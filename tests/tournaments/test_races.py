"""Two people at the same moment. SQLite would hide these, since it takes writers in turn."""

from functools import partial
from threading import Event
from time import sleep

import pytest
from django.core.exceptions import ValidationError

from accounts.models import Player
from accounts.services import merging
from accounts.services.merging import merge_players
from matches.models import Match, Result
from matches.scores import Score
from matches.services.results import report_result
from tests.fixtures.running import at_once
from tournaments.models import Pairing, Place
from tournaments.services import (
    calls,
    deck_checks,
    entries,
    events,
    manual_pairing,
    results,
    rounds,
)

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def refusals(answers):
    """The errors, each of which must be a refusal in words and not the database's."""
    errors = [answer for answer in answers if isinstance(answer, Exception)]
    assert all(isinstance(error, ValidationError) for error in errors), errors
    return errors


def test_two_requests_to_pair_at_the_same_moment_make_one_round(day):
    friday = day(8)
    answers = at_once(*[friday.preview] * 4)
    assert answers == [friday.event.rounds.get()] * 4
    assert Pairing.objects.count() == 4


def test_publishing_twice_at_once_opens_each_match_once(day):
    friday = day(8)
    publish = partial(rounds.publish_round, friday.preview().pk, by=friday.by)
    assert refusals(at_once(publish, publish, publish)) == []
    assert Match.objects.count() == 4


def test_the_last_place_goes_to_one_of_those_who_reach_for_it(day, person):
    friday = day(1, cap=2)
    players = [person(name) for name in ("Xan", "Yara", "Zed")]
    answers = at_once(*(partial(entries.join_event, friday.pk, by=by) for by in players * 2))
    assert refusals(answers) == []
    statuses = sorted(friday.event.entries.values_list("status", flat=True))
    assert statuses == ["active", "active", "waiting", "waiting"]


@pytest.mark.parametrize(("other", "status"), [((2, 0), "confirmed"), ((0, 2), "disputed")])
def test_both_players_report_at_once(day, other, status):
    friday = day(2)
    friday.pair()
    report = partial(results.report_table, friday.table("Ana").pk)
    answers = at_once(
        partial(report, Score((2, 0)), by=friday.actor("Ana")),
        partial(report, Score(other), by=friday.actor("Ben")),
    )
    assert refusals(answers) == []
    assert friday.table("Ana").match.result.status == status


def test_two_judges_who_key_different_slips_do_not_overwrite_each_other(day):
    friday = day(2)
    key = partial(results.enter_slip, friday.pair(), 1, by=friday.by)
    assert len(refusals(at_once(partial(key, "A"), partial(key, "D")))) == 1
    assert Result.objects.count() == 1


@pytest.mark.parametrize("change", ["take back", "swap"])
def test_a_result_and_a_change_of_its_table_never_both_succeed(day, change):
    friday = day(4)
    round = friday.pair("Ana Ben", "Cleo Dev")
    ids = [friday.entry(name).pk for name in ("Ana", "Cleo")]
    changes = {
        "take back": partial(rounds.take_back_round, round.pk, by=friday.by),
        "swap": partial(manual_pairing.swap_entries, round.pk, *ids, by=friday.by),
    }
    report = partial(results.report_table, friday.table("Ana").pk, Score((2, 0)), by=friday.by)
    answers = at_once(report, changes[change])
    assert len(refusals(answers)) == 1
    assert Result.objects.count() == isinstance(answers[0], Result)


def test_a_late_entry_during_publishing_is_seated_or_holds_the_round_back(day):
    friday = day(4)
    friday.play()
    round = friday.preview()
    publish = partial(rounds.publish_round, round.pk, by=friday.by)
    refused = refusals(at_once(publish, partial(friday.enter, "Zed")))
    missed = friday.entry("Zed").places.count()
    assert (friday.round.number, missed) == ((1, 1) if refused else (2, 2))


@pytest.mark.parametrize("first", ["merge", "publish"])
def test_a_merge_and_the_publishing_of_its_round_both_succeed(day, monkeypatch, first):
    friday = day(4)
    kept, duplicate = Player.objects.create(name="Ana Lopez"), friday.actor("Ana").player_id
    publish = partial(rounds.publish_round, friday.preview().pk, by=friday.by)
    merge = partial(merge_players, kept.pk, duplicate, by=friday.by)
    module, step = (merging, "_merge") if first == "merge" else (rounds, "open_matches")
    has_locks, real = Event(), getattr(module, step)

    def dawdle(*arguments):
        has_locks.set()
        sleep(0.2)
        return real(*arguments)

    monkeypatch.setattr(module, step, dawdle)
    early, late = (merge, publish) if first == "merge" else (publish, merge)
    assert refusals(at_once(early, lambda: has_locks.wait(5) and late())) == []
    assert friday.table("Ana Lopez").match.seats.filter(player=kept).exists()


def test_a_correction_at_the_moment_of_the_finish_is_in_the_stored_places(day):
    friday = day(2)
    friday.play()
    finish = partial(events.finish_event, friday.pk, by=friday.by)
    table = friday.table("Ben")
    wins = tuple(2 * (entry.name == "Ben") for entry in table.entries)
    correct = partial(report_result, table.match_id, Score(wins), by=friday.by)
    assert refusals(at_once(finish, correct)) == []
    assert Place.objects.get(champion=True).entry.name == "Ben"


def test_judges_who_tap_at_once_share_no_call_and_no_deck_check(day, staff):
    friday = day(6)
    friday.pair()
    table, judges = (
        friday.table("Ana").pk,
        [staff(friday, n, "judge") for n in ("Kim", "Lou", "Max")],
    )
    calls.call_judge(table, by=friday.actor("Ana"))
    answers = at_once(*(partial(calls.claim_call, table, by=by) for by in judges))
    told = f"{friday.table('Ana').calls.get().claimed_by} has taken the call"
    assert [told in error.message for error in refusals(answers)] == [True, True]
    drawn = at_once(*(partial(deck_checks.check_random_table, friday.pk, by=by) for by in judges))
    assert sorted(pairing.table for pairing in drawn) == [1, 2, 3]
