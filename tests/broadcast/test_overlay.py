"""What the overlay shows, and where its totals come from."""

import re

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from broadcast.selectors.overlay import overlay_version
from broadcast.services import counting, features
from games.core.referee import Referee
from games.registry import all_games
from hall.errors import Conflict
from tests.broadcast.shows import begin, by_name, feature, overlay
from tests.firmware_bridge.tables import Paired
from tests.fixtures.people import api_for, client_for
from tournaments.services import clock, conduct
from tournaments.services.passes import issue_passes


@pytest.fixture
def friday(day, samples):
    samples("mythrel")
    friday = day(4)
    friday.pair("Ana Ben", "Cleo Dev")
    return friday


def side_of(table, name):
    return [str(entry) for entry in table.entries].index(name)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_each_game_declares_the_total_that_its_rules_start_from(game):
    for seating in game.seatings:
        seats, options = game.complete_table(seating.seats, dict(seating.options))
        setup = game.set_up("ABCDEFGH"[:seats], game.samples.catalog, options=options)
        state = Referee.begin(game, setup, game.samples.catalog).state
        assert game.rules.seat_totals(state, 0)[game.rules.totals[0]] == game.starting_total


def test_records_are_those_going_into_the_round_and_the_clock_is_the_tables_own(friday):
    friday.score("Ana", 2, 0)
    friday.score("Cleo", 1, 1)
    round = friday.pair("Ana Cleo", "Ben Dev")
    table = feature(friday, "Ana")
    clock.start_clock(round.pk, by=friday.by)
    clock.extend_table(table.pk, 7, by=friday.by)
    assert round_minutes(overlay(friday)) == 57
    friday.score("Cleo", 2, 1)
    assert by_name(friday, "record") == {"Ana": [1, 0, 0], "Cleo": [0, 0, 1]}
    assert by_name(friday, "wins") == {"Ana": 1, "Cleo": 2}
    assert overlay(friday)["seconds_left"] is None


def round_minutes(shown):
    return round(shown["seconds_left"] / 60)


def test_the_version_follows_its_own_table_and_no_other(friday, django_assert_num_queries):
    table, versions = feature(friday, "Ana"), set()

    def is_news():
        with django_assert_num_queries(1):
            version = overlay_version(friday.pk)
        return version not in versions and not versions.add(version)

    assert is_news()
    friday.score("Cleo", 2, 0)
    assert not is_news()
    for change in (
        lambda: clock.start_clock(friday.round.pk, by=friday.by),
        lambda: clock.extend_table(table.pk, 5, by=friday.by),
        lambda: clock.pause_clock(friday.round.pk, by=friday.by),
        lambda: counting.count(table, 0, -1, by=friday.by),
        lambda: begin(friday, table),
        lambda: features.set_up_stream(friday.pk, mirrored=True, by=friday.by),
        lambda: friday.score("Ana", 2, 0),
        lambda: features.unfeature_table(table.pk, by=friday.by),
    ):
        change()
        assert is_news()
    assert client_for().get(f"/events/{friday.pk}/overlay/?v=0").status_code == 204


def test_the_totals_are_the_records_or_the_counters_whichever_was_used_last(friday):
    table = feature(friday, "Ana")
    playing, ana = begin(friday, table), side_of(table, "Ana")
    assert by_name(friday, "totals") == {"Ana": [], "Ben": []}
    counting.count(table, ana, -4, by=friday.actor("Ben"))
    assert by_name(friday, "totals") == {"Ana": [31], "Ben": [35]}
    playing.enter("Ana: adjust Ben -> life 20", by=friday.by)
    assert by_name(friday, "totals") == {"Ana": [35], "Ben": [20]}
    playing.enter("Ben: concede")
    begin(friday, table)
    playing.enter("Ana: adjust Ana -> life 9", by=friday.by)
    assert by_name(friday, "totals") == {"Ana": [9], "Ben": [35]}
    assert (by_name(friday, "wins"), overlay(friday)["game"]) == ({"Ana": 1, "Ben": 0}, 2)
    counting.count(table, ana, 1, by=friday.by)
    assert by_name(friday, "totals")["Ana"] == [32]


def test_the_counter_begins_after_a_game_loss_and_refuses_a_tap_for_an_earlier_game(friday):
    table = feature(friday, "Ana")
    ana, by = side_of(table, "Ana"), friday.actor("Ana")
    conduct.penalise(friday.entry("Ana").pk, "game_loss", "Late", by=friday.by)
    counting.count(table, ana, -30, by=by, game=2)
    counting.end_game(table, ana, by=by, game=2)
    assert by_name(friday, "wins") == {"Ana": 1, "Ben": 1}
    with pytest.raises(Conflict, match="at game 3"):
        counting.count(table, ana, -1, by=by, game=2)
    assert by_name(friday, "totals")["Ana"] == [35]
    counting.reopen_game(table, by=by, game=3)
    assert (by_name(friday, "totals")["Ana"], by_name(friday, "wins")["Ana"]) == ([5], 0)
    for place, change in [(2, 1), (-1, 1), (0, 9999)]:
        with pytest.raises(ValidationError):
            counting.count(table, place, change, by=by)


def test_only_a_featured_table_counts_and_its_counter_outlasts_the_stream(friday):
    table = feature(friday, "Ana")
    with pytest.raises(PermissionDenied):
        counting.count(table, 0, -1, by=friday.actor("Cleo"))
    with pytest.raises(Conflict, match="not the feature match"):
        counting.count(friday.table("Cleo"), 0, -1, by=friday.actor("Cleo"))
    offered = {n: client_for(friday.actor(n)).get("/matches/counter/").text for n in ("Ana", "Dev")}
    assert [n for n in offered if f"/tables/{table.pk}/counter/" in offered[n]] == ["Ana"]
    counting.count(table, 0, -1, by=friday.actor("Ana"))
    feature(friday, "Cleo")
    assert counting.count(friday.table("Ana"), 0, -1, by=friday.actor("Ana")).totals == [[33, 35]]


def test_a_guest_counts_with_a_pass(friday):
    table, phone = feature(friday, "Ana"), client_for()
    [link] = issue_passes(friday.pk, entry=friday.entry("Ana").pk, by=friday.by)
    phone.post(link.path)
    phone.post(f"{table.get_absolute_url()}counter/tap/", {"place": 0, "change": -2})
    assert overlay(friday)["sides"][0]["totals"] == [33]


def test_left_and_right_can_be_swapped_and_the_camera_stays(friday):
    features.set_up_stream(friday.pk, camera_table=1, by=friday.by)
    first, second = map(str, feature(friday, "Ana").entries)

    def names():
        return re.findall(
            r'dir="auto">(\w+)', client_for().get(f"/events/{friday.pk}/overlay/").text
        )

    assert names() == [first, second]
    changed = api_for(friday.by).patch(f"/api/v1/events/{friday.pk}/stream/", {"mirrored": True})
    assert (names(), changed.json()["camera_table"]) == ([second, first], 1)


@pytest.mark.parametrize(
    ("settings", "total", "totals"),
    [
        ({"game": "battlegrounds", "team_size": 2}, "stamina", [[19, 20], [20, 20]]),
        ({"game": "myth", "team_size": 2}, "health", [[79], [80]]),
        ({"game": "challenge", "table_size": 4}, "points", [[-1], [0], [0], [0]]),
    ],
)
def test_teams_and_pods_have_their_games_totals(day, settings, total, totals):
    friday = day(["Ana & Ben", "Cleo & Dev"] if "team_size" in settings else 4, **settings)
    friday.pair()
    counting.count(feature(friday, "Ana"), 0, -1, by=friday.by)
    shown = overlay(friday)
    assert (shown["total"], [side["totals"] for side in shown["sides"]]) == (total, totals)
    page = client_for().get(f"/events/{friday.pk}/overlay/")
    assert (page.text.count('class="total"'), dict(page.cookies)) == (sum(map(len, totals)), {})


def test_one_teams_push_button_counter_feeds_the_overlay(day, samples):
    samples("myth")
    friday = day(2, game="myth")
    friday.pair()
    table = feature(friday, "Ana")
    board = Paired(begin(friday, table), side_of(table, "Ana"), friday.actor("Ana"))
    before = overlay_version(friday.pk)
    board.round(attack=5, defense=2).send()
    assert by_name(friday, "totals") == {"Ana": [77], "Ben": [80]}
    assert overlay_version(friday.pk) != before
