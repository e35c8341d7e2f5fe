"""What a change redraws, and for whom."""

import re

import pytest

from accounts.actors import SYSTEM
from accounts.services.privacy import erase_player
from tests.fixtures.people import client_for
from tournaments.selectors.versions import entry_version, event_version, lists_version
from tournaments.services import clock
from tournaments.services.events import finish_event
from tournaments.views import public

JSON = {"Accept": "application/json"}


def seat_poll(day, name):
    entry = day.entry(name)
    return f"{entry.get_absolute_url()}?v={entry_version(day.pk, entry.pk)}"


def tables_in(html):
    return {int(pk) for pk in re.findall(r'<li id="table-(\d+)"', html)}


@pytest.fixture
def friday(day):
    made = day(6)
    made.pair("Ana Ben", "Cleo Dev", "Elif Finn")
    return made


@pytest.fixture
def paced(monkeypatch):
    """The lists wait as long as those of a large event."""
    monkeypatch.setattr("tournaments.services.versions.ENTRIES_PER_SECOND", 1)


def test_a_result_redraws_its_own_seats_and_its_own_row_of_the_desk(friday, client):
    desk, url = client_for(friday.by), f"/events/{friday.pk}/desk/"
    seats, shown = [seat_poll(friday, name) for name in ("Ben", "Cleo")], event_version(friday.pk)
    friday.score("Ana", 2, 0)
    assert [client.get(poll).status_code for poll in seats] == [200, 204]
    assert tables_in(desk.get(url, {"v": shown}).text) == {friday.table("Ana").pk}
    assert len(tables_in(desk.get(url, {"v": shown + 99}).text)) == 3
    clock.extend_table(friday.table("Cleo").pk, 5, by=friday.by)
    assert len(tables_in(desk.get(url, {"v": shown}).text)) == 3


def test_a_write_answers_with_its_page_and_a_repeat_with_the_page_as_it_is_then(friday):
    phone, url = client_for(friday.actor("Ana")), f"{friday.table('Ana').get_absolute_url()}report/"
    headers = JSON | {"Redraw": seat_poll(friday, "Ana"), "Idempotency-Key": "a" * 24}
    first = phone.post(url, {"box": "A"}, headers=headers).json()["html"]
    assert seat_poll(friday, "Ana") in first
    friday.score("Ana", 0, 2)
    assert seat_poll(friday, "Ana") in phone.post(url, {"box": "A"}, headers=headers).json()["html"]
    assert friday.points()["Ben"] == 3


@pytest.mark.parametrize(
    "page", ["/events/{}/desk/?v=0", "/account/?v=0", "/events/{}/", "//elsewhere/?v=0", "é?v=%"]
)
def test_a_write_brings_only_a_live_page_that_its_sender_may_see(friday, page):
    headers = JSON | {"Redraw": page.format(friday.pk)}
    url = f"{friday.table('Ana').get_absolute_url()}report/"
    answer = client_for(friday.actor("Ana")).post(url, {"box": "A"}, headers=headers)
    assert (answer.status_code, list(answer.json())) == (200, ["detail"])


def test_a_list_is_worked_out_once_for_everybody(friday, monkeypatch):
    worked, standings = [], public._standings
    monkeypatch.setattr(public, "_standings", lambda *a: worked.append(a) or standings(*a))
    viewers = (None, friday.actor("Ana"), friday.by)
    for _ in range(2):
        for viewer in viewers:
            assert "Finn" in client_for(viewer).get(f"/events/{friday.pk}/standings/").text
        friday.score("Ana", 2, 1)
    assert len(worked) == 2


def test_the_staffs_pairings_are_not_shared_with_the_room(friday, client):
    url, link = f"/events/{friday.pk}/pairings/", friday.table("Ana").get_absolute_url()
    pages = [each.get(url).text for each in (client_for(friday.by), client)]
    assert [link in page for page in pages] == [True, False]


def test_while_results_pour_in_a_lists_polls_wait_but_a_first_load_does_not(
    paced, friday, client, laptop
):
    url = f"/events/{friday.pk}/standings/"
    friday.score("Ana", 2, 0)
    before = client.get(url)
    shown = before.context["version"]
    friday.score("Cleo", 2, 0)
    assert client.get(url, {"v": shown}).status_code == 204
    assert client.get(url).context["list"] != before.context["list"]
    laptop.wait(7)
    assert client.get(url, {"v": shown}).status_code == 200


def test_no_list_outlives_a_correction(paced, friday, client):
    url = f"/events/{friday.pk}/standings/"
    friday.score("Ana", 2, 0)
    assert client.get(url).text.index("Ana") < client.get(url).text.index("Ben")
    shown = lists_version(friday.pk)
    friday.score("Ana", 0, 2)
    page = client.get(url, {"v": shown}).text
    assert page.index("Ben") < page.index("Ana")


def test_no_list_outlives_a_deleted_account(friday, client):
    friday.report_open_tables()
    finish_event(friday.pk, by=friday.by)
    pages = [
        f"/events/{friday.pk}/{page}" for page in ("", "pairings/", "standings/", "projector/")
    ]
    assert all("Cleo" in client.get(page).text for page in pages)
    erase_player(friday.actor("Cleo").player_id, by=SYSTEM)
    assert not any("Cleo" in client.get(page, {"v": 0}).text for page in pages)
