"""How a table is worked out, and that it follows its events."""

import csv
from itertools import permutations

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from accounts.actors import SYSTEM
from accounts.permissions import Role
from accounts.services.merging import merge_players
from accounts.services.players import rename_player
from series.selectors.standings import series_version
from series.services import series as services
from series.table import Finish, Rules, build_table
from tests.fixtures.forms import fields_of
from tests.fixtures.people import api_for, client_for
from tournaments.services import conduct, events

A, B, C = 1, 2, 3


def finish(player, event, place, points=0, wins=0):
    return Finish(player, event, place, points, wins, champion=place == 1, disqualified=False)


def ranked(finishes, **rules):
    return [(row.rank, row.player, row.behind_on) for row in build_table(finishes, Rules(**rules))]


def test_the_best_events_count_and_all_are_played():
    weeks = [finish(A, 1, 2, 3), finish(A, 2, 2, 9), finish(A, 3, 2, 6), finish(B, 1, 1, 16)]
    assert [row[1:4] for row in build_table(weeks, Rules())] == [(A, 18, 3), (B, 16, 1)]
    assert [row[1:4] for row in build_table(weeks, Rules(best=2))] == [(B, 16, 1), (A, 15, 3)]


def test_tiebreakers_apply_in_their_order_and_then_a_rank_is_shared():
    level = [finish(A, 1, 1, 6, wins=1), finish(B, 1, 2, 6, wins=2), finish(C, 2, 2, 6, wins=2)]
    by_titles = ranked(level, tiebreakers=["titles", "wins"])
    assert by_titles == [
        (1, A, ""),
        (2, B, "titles"),
        (2, C, ""),
    ]
    assert ranked(level, tiebreakers=["wins", "place"]) == [(1, B, ""), (1, C, ""), (3, A, "wins")]
    assert ranked(level) == [(1, A, ""), (1, B, ""), (1, C, "")]


def test_it_makes_no_difference_which_of_two_equal_events_is_left_out():
    weeks = [finish(A, 1, 1, 6), finish(A, 2, 3, 6), finish(B, 1, 2, 6)]
    for order in permutations(weeks):
        assert ranked(order, best=1, tiebreakers=["place"]) == [(1, A, ""), (2, B, "place")]


@pytest.mark.parametrize(
    ("settings", "points"),
    [
        ({}, {"Ana": 6, "Cleo": 3, "Ben": 0}),
        ({"attendance_points": 1}, {"Ana": 8, "Cleo": 4, "Ben": 2}),
        ({"scoring": "attendance"}, {"Ana": 2, "Cleo": 1, "Ben": 2}),
        ({"scoring": "place", "place_points": [5, 5]}, {"Ana": 10, "Cleo": 5, "Ben": 5}),
    ],
)
def test_an_event_gives_points_as_the_organiser_sets(league, settings, points):
    made = league(**settings)
    made.week("Ana Ben", "Cleo")
    made.week("Ana Ben")
    assert {name: total for _, name, total, _ in made.table()} == points


def test_the_table_follows_every_change_to_a_finished_event(league):
    made = league()
    first, second = made.week("Ana Ben"), made.week("Anna Ben")
    assert made.table() == [(1, "Ana", 3, 1), (1, "Anna", 3, 1), (3, "Ben", 0, 2)]
    merge_players(first.actor("Ana").player_id, second.actor("Anna").player_id, by=SYSTEM)
    assert made.table() == [(1, "Ana", 6, 2), (2, "Ben", 0, 2)]
    first.score("Ben", 2, 1)
    rename_player(first.actor("Ben").player_id, "Abe", by=SYSTEM)
    assert made.table() == [(1, "Abe", 3, 2), (1, "Ana", 3, 2)]
    events.reopen_event(second.pk, by=made.by)
    assert made.table() == [(1, "Abe", 3, 1), (2, "Ana", 0, 1)]
    services.update_series(made.pk, attendance_points=2, by=made.by)
    assert made.table() == [(1, "Abe", 5, 1), (2, "Ana", 2, 1)]
    services.remove_event(made.series, first.pk, by=made.by)
    assert made.table() == []


def test_a_running_event_does_not_redraw_the_projector(league):
    made = league()
    running, version = made.week("Ana Ben", finish=False), series_version(made.pk)
    running.score("Ben", 2, 0)
    assert client_for().get(f"/series/{made.pk}/projector/?v={version}").status_code == 204
    events.finish_event(running.pk, by=made.by)
    assert "Ben" in client_for().get(f"/series/{made.pk}/projector/?v={version}").text


def test_the_disqualified_get_nothing_from_that_event(league):
    made = league(attendance_points=1)
    week = made.week("Ana Ben", finish=False)
    conduct.penalise(week.entry("Ana").pk, "disqualification", "Cheating", by=made.by)
    events.finish_event(week.pk, by=made.by)
    assert made.table() == [(1, "Ben", 1, 1), (2, "Ana", 0, 1)]


def test_the_page_the_csv_and_the_api_agree(league):
    made = league(best=1)
    weeks = [made.week("Ana =Ben", name="=One"), made.week("=Ben Ana"), made.week("Ana Cleo")]
    page, url = client_for().get(f"/series/{made.pk}/").text, f"/api/v1/series/{made.pk}/"
    assert (page.count("<s>"), "Each player's best 1" in page) == (3, True)
    header, *rows = csv.reader(client_for().get(f"{url}table.csv").content.decode().splitlines())
    assert header[7].endswith(" =One")
    assert rows[:2] == [
        ["1", "Ana", "3", "3", "2", "2", "1", "3", "0", "3"],
        ["2", "'=Ben", "3", "2", "1", "1", "1", "0", "3", ""],
    ]
    ana, ben, _ = api_for().get(f"{url}standings/?best=2").json()["results"]
    assert (ana["points"], ben["points"], ben["behind_on"]) == (6, 3, "points")
    scores = api_for().get(f"{url}players/{ana['player_id']}/").json()["results"]
    assert [(s["event"], s["counts"]) for s in scores] == [(w.pk, w is weeks[0]) for w in weeks]
    own = client_for().get(f"/series/{made.pk}/players/{ben['player_id']}/").text
    assert "Ana has as many points, and is ahead with more events won." in own


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"name": " the  OTHER "}, "Another series has this name."),
        ({"place_points": "1, 2, 3"}, "Start with first place."),
        ({"place_points": "3, two"}, "is not a whole number."),
        ({"scoring": "place", "place_points": ""}, "Give the points of first place"),
        ({"tiebreakers": "omw"}, "Use titles, wins, place and events"),
    ],
)
def test_bad_settings_are_refused_and_what_was_typed_stays(league, typed, problem):
    made, _ = league(), league(name="The other")
    client, url = client_for(made.by), f"/series/{made.pk}/settings/"
    answer = client.post(url, fields_of(client.get(url), "best") | {"best": "7", **typed})
    assert problem in answer.text
    assert (fields_of(answer, "best")["best"], made.series.best) == (["7"], None)


def test_an_event_is_in_one_series_and_only_its_organisers_run_that(league, person):
    made, other = league(), league(name="Other")
    week = made.week("Ana Ben")
    with pytest.raises(ValidationError, match="is in League"):
        services.add_event(other.series, week.pk, by=made.by)
    rival = person("Rita", Role.ORGANISER)
    with pytest.raises(PermissionDenied):
        services.delete_series(made.pk, by=rival)
    events.add_staff(week.pk, "Rita", "organiser", by=made.by)
    services.delete_series(made.pk, by=rival)
    assert week.event.finished
