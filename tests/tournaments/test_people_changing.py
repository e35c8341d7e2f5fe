"""What an event does when its players are merged, renamed or deleted."""

import re

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError

from accounts.actors import SYSTEM
from accounts.models import Player
from accounts.services.merging import merge_players
from accounts.services.players import rename_player
from accounts.services.privacy import erase_player
from matches.scores import Score
from matches.services.games import sit_down
from ratings.services.rating import update_ratings
from tests.fixtures.people import client_for
from tournaments.selectors.versions import event_version
from tournaments.services import conduct, entries, results


def merge(kept, duplicate):
    merge_players(*(Player.objects.get(name=name).pk for name in (kept, duplicate)), by=SYSTEM)


def no_show(friday, name):
    table = friday.table(name)
    wins = tuple(0 if entry == friday.entry(name) else 2 for entry in table.entries)
    results.report_table(table.pk, Score(wins, forfeit=True), by=friday.by)


@pytest.mark.parametrize("kept", ["Ana", "Ana L"])
def test_the_phone_follows_a_merge(day, kept):
    friday, phone = day(["Ana L", "Ben"]), client_for()
    seats = [friday.entry("Ana L").get_absolute_url()]
    seats.append(phone.post(f"/events/{friday.pk}/join/", {"name": "Ana"}).url)
    merge(kept, "Ana L" if kept == "Ana" else "Ana")
    now = friday.entry(kept).get_absolute_url()
    [gone] = set(seats) - {now}
    assert phone.get(gone, {"v": 0}).headers["HX-Redirect"] == now
    assert "You are in" in phone.get(gone, follow=True).text


def test_the_phone_of_a_removed_entry_is_led_to_the_event(day):
    friday = day(2)
    seat = friday.entry("Ana").get_absolute_url()
    entries.remove_entry(friday.entry("Ana").pk, by=friday.by)
    assert client_for().get(seat, {"v": 0}).headers["HX-Redirect"] == f"/events/{friday.pk}/me/"


@pytest.mark.parametrize("tables", [("Ana Ben", "Anna Cleo"), ("Ana Anna", "Ben Cleo")])
@pytest.mark.parametrize("kept", ["Ana", "Anna"])
def test_a_duplicate_who_never_came_is_merged_and_nobody_loses_a_point(day, tables, kept):
    friday, other = day(["Ana", "Anna", "Ben", "Cleo"]), "Anna" if kept == "Ana" else "Ana"
    friday.pair(*tables)
    with pytest.raises(ValidationError, match="Enter the no-show there first"):
        merge(kept, other)
    conduct.penalise(friday.entry("Anna").pk, "match_loss", "Not here", by=friday.by)
    friday.report_open_tables()
    before = {row.entry: (row.points, row.omw) for row in friday.standings().values()}
    real, ghost = friday.entry("Ana"), friday.entry("Anna")
    merge(kept, other)
    assert {row.entry: (row.points, row.omw) for row in friday.standings().values()} == before
    assert (friday.entry(kept), real.penalties.count()) == (real, 0)
    assert friday.entry(f"No-show {ghost.pk}").has_left
    assert Player.objects.get(name=kept).seats.count() == 1


def test_a_no_show_in_a_round_robin_leaves_its_schedule_whole(day):
    friday = day(["Ana", "Ben", "Cleo", "Anna"], structure="round_robin")
    met = friday.seating(friday.pair())
    no_show(friday, "Anna")
    friday.report_open_tables()
    merge("Ana", "Anna")
    met |= friday.seating(friday.play()) | friday.seating(friday.play())
    assert met >= {frozenset(pair.split()) for pair in ("Ana Ben", "Ana Cleo", "Ben Cleo")}


def test_a_latecomer_takes_over_the_name_that_was_dropped_for_not_coming(day):
    friday = day(["Anna", "Ben"])
    friday.pair()
    no_show(friday, "Anna")
    friday.drop("Anna")
    friday.enter("Ana")
    merge("Ana", "Anna")
    assert (friday.points(), friday.entry("Ana").active) == ({"Ben": 3, "Ana": 0}, True)


def test_two_who_both_played_are_two_people(day):
    friday = day(4)
    friday.pair("Ana Ben", "Cleo Dev")
    friday.report_open_tables()
    with pytest.raises(ValidationError, match="both played"):
        merge("Ben", "Dev")


def test_no_name_that_a_deleted_player_ever_had_remains_and_no_ladder_has_them(day):
    friday = day(["Zqfirst", "Ben", "Zqtwin"])
    merge("Zqfirst", "Zqtwin")
    player, wall = friday.actor("Zqfirst"), f"/events/{friday.pk}/projector/"
    friday.pair()
    sit_down(friday.table("Ben").match_id, by=player)
    conduct.penalise(friday.entry("Ben").pk, "game_loss", "Late", by=friday.by)
    friday.report_open_tables()
    update_ratings()
    shown = event_version(friday.pk)
    client_for().get(wall)
    rename_player(player.player_id, "Zqsecond", by=SYSTEM)
    assert "Zqsecond" in client_for().get(wall, {"v": shown}).text
    former = erase_player(player.player_id, by=SYSTEM)
    rows = (row for model in apps.get_models() for row in model.objects.values())
    assert [row for row in rows if re.search("(?i)zq(first|second|twin)", str(row))] == []
    ladder = client_for().get("/api/v1/ratings/?game=mythrel").json()["results"]
    assert [row["rank"] for row in ladder] == [1]
    assert former.name not in str(ladder)


def test_a_duplicate_in_a_team_that_never_came_is_merged(day):
    teams = day(["Ana & Ben", "Anna & Cleo"], game="myth", team_size=2)
    teams.pair()
    no_show(teams, "Anna")
    absent = teams.entry("Anna").pk
    merge("Anna", "Ana")
    assert teams.points() == {"Anna & Ben": 3, f"No-show {absent} & Cleo": 0}
