"""Deck checks, and printing every list."""

import re

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import audit
from accounts.models import AuditEntry
from hall.errors import Conflict
from tests.fixtures.people import api_for, client_for
from tournaments.models import DeckCheck
from tournaments.selectors.deck_checks import tables_to_check
from tournaments.services import deck_checks, decks, events, rounds


@pytest.fixture
def register(samples):
    text = samples("mythrel").samples.decks[0].text

    def register(day, name, title=""):
        own = day.entry(name).pk, day.actor(name).player_id
        return decks.register_list(*own, text, name=title or f"Zq{name}", by=day.by)

    return register


def passes(day, table):
    deck_checks.record_check(table.pk, {e.pk: ("passed", "") for e in table.entries}, by=day.by)


def test_no_table_is_drawn_twice_nor_one_that_has_a_result(day):
    friday = day(7)
    friday.pair("Ana Ben", "Cleo Dev", "Elif Finn", "Gus")
    friday.score("Ana", 2, 0)
    drawn = [deck_checks.check_random_table(friday.pk, by=friday.by).table for _ in range(2)]
    assert sorted(drawn) == [2, 3]
    with pytest.raises(ValidationError, match="Every table of round 1"):
        deck_checks.check_random_table(friday.pk, by=friday.by)


def test_the_draw_prefers_tables_with_lists_and_then_entries_never_checked(day, register):
    friday = day(8)
    for name in ("Ana", "Ben", "Elif"):
        register(friday, name)
    friday.pair("Ana Ben", "Cleo Dev", "Elif Finn", "Gus Hana")
    assert set(tables_to_check(friday.round)) == {friday.table(n).pk for n in ("Ana", "Elif")}
    passes(friday, deck_checks.check_table(friday.table("Ana").pk, by=friday.by))
    friday.report_open_tables()
    friday.pair("Ana Cleo", "Ben Dev", "Elif Gus", "Finn Hana")
    assert tables_to_check(friday.round) == [friday.table("Elif").pk]


def test_a_check_shows_the_decks_in_play_and_offers_time_and_a_penalty(day, register, staff):
    friday = day(2)
    for name, title in (("Ana", ""), ("Ana", "Zqspare"), ("Ben", "")):
        register(friday, name, title)
    friday.pair()
    phone, (ana, ben) = client_for(staff(friday, "Kim", "judge")), map(friday.entry, ("Ana", "Ben"))
    url = phone.post(f"/events/{friday.pk}/deck-checks/random/").url
    assert re.findall(r"Zq\w+", phone.get(url).text) in (["ZqAna", "ZqBen"], ["ZqBen", "ZqAna"])
    assert AuditEntry.objects.filter(action=audit.READ, text__contains="lists of Ana").exists()
    found = {f"{ana.pk}-outcome": "failed", f"{ana.pk}-note": "One Imp short"}
    assert "One Imp short" in phone.post(url, found).text
    assert set(DeckCheck.objects.values_list("outcome", flat=True)) == {""}
    page = phone.post(url, found | {f"{ben.pk}-outcome": "passed"}, follow=True).text
    assert re.findall(r"entries/(\d+)/manage/#penalty", page) == [str(ana.pk)]
    assert 'max="1440" value="4"' in page
    listed = api_for(friday.by).get(f"/api/v1/events/{friday.pk}/deck-checks/").json()["results"]
    assert {(c["name"], c["judge"], c["outcome"], c["note"]) for c in listed} == {
        ("Ana", "Kim", "failed", "One Imp short"),
        ("Ben", "Kim", "passed", ""),
    }
    assert not AuditEntry.objects.filter(text__contains="Imp").exists()


def test_only_a_recorded_check_outlasts_its_table(day):
    friday = day(4)
    round = friday.pair("Ana Ben", "Cleo Dev")
    done, _ = (deck_checks.check_table(t.pk, by=friday.by) for t in round.pairings.all())
    passes(friday, done)
    with pytest.raises(Conflict, match="is recorded"):
        deck_checks.call_off_check(done.pk, by=friday.by)
    with pytest.raises(ValidationError, match="one outcome for each of"):
        deck_checks.record_check(done.pk, {friday.entry("Cleo").pk: ("passed", "")}, by=friday.by)
    rounds.take_back_round(round.pk, by=friday.by)
    assert {check.entry.name for check in DeckCheck.objects.all()} == {"Ana", "Ben"}
    assert "Matches the list" in client_for(friday.by).get(f"/events/{friday.pk}/judging/").text


def test_a_game_without_decks_has_no_check(day):
    friday = day(2, game="challenge")
    friday.pair()
    with pytest.raises(ValidationError, match="Nobody brings a deck"):
        deck_checks.check_random_table(friday.pk, by=friday.by)


def test_staff_who_play_and_scorekeepers_check_nothing_and_print_only_open_lists(
    day, register, staff
):
    friday = day()
    barred = staff(friday, "Kim", "judge"), staff(friday, "Sam", "scorekeeper")
    friday.enter("Ana", "Kim")
    register(friday, "Ana")
    register(friday, "Ana", "Zqspare")
    friday.pair()
    url = f"/events/{friday.pk}/deck-lists/"
    for actor in barred:
        with pytest.raises(PermissionDenied):
            deck_checks.check_random_table(friday.pk, by=actor)
        assert client_for(actor).get(url).status_code == 403
    events.update_event(friday.pk, lists_open=True, by=friday.by)
    for actor in barred:
        assert re.findall(r"Zq\w+", client_for(actor).get(url).text) == ["ZqAna"]


def test_in_a_cut_only_its_lists_print(day, register):
    friday = day(4, planned_rounds=1, cut_size=2)
    for name in ("Ana", "Ben", "Cleo", "Dev"):
        register(friday, name)
    friday.pair("Ana Ben", "Cleo Dev")
    friday.report_open_tables()
    friday.pair()
    page = client_for(friday.by).get(f"/events/{friday.pk}/deck-lists/").text
    assert re.findall(r"Zq(\w+)", page) == ["Ana", "Cleo"]


def test_the_lists_print_by_name_or_by_table_in_the_same_number_of_queries(day, register):
    friday = day(["Dev", "cleo", "Ben", "Ana", "Elif", "Finn"])
    desk, url = client_for(friday.by), f"/events/{friday.pk}/deck-lists/"

    def printed(query=""):
        with CaptureQueriesContext(connection) as queries:
            page = desk.get(url + query).text
        return re.findall(r"Zq(\w+)", page), sum("timemark" not in q["sql"] for q in queries)

    friday.pair("Dev Ben", "cleo Elif", "Ana", "Finn")
    register(friday, "Dev")
    printed()
    _, queries = printed()
    for name in ("cleo", "Ben", "Ana", "Elif", "Finn"):
        register(friday, name)
    friday.drop("Finn")
    assert printed() == (["Ana", "Ben", "cleo", "Dev", "Elif"], queries)
    assert printed("?by=table")[0] == ["Ben", "Dev", "cleo", "Elif", "Ana"]
