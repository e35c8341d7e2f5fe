"""A finished event's places are stored, and follow every later change."""

import pytest

from accounts.actors import SYSTEM
from accounts.services.merging import merge_players
from accounts.services.players import get_or_create_players, rename_player
from accounts.services.privacy import erase_player
from hall.setup import database_ready
from matches.scores import Score
from matches.services.results import report_result
from tests.fixtures.people import api_for, client_for
from tournaments.hooks import finished_event_changed
from tournaments.models import EventVersion, Place
from tournaments.services import events


def stored(day):
    rows = Place.objects.filter(event=day.pk)
    return [(row.entry.name, row.points, row.wins, row.losses, row.champion) for row in rows]


@pytest.fixture
def calls(monkeypatch):
    """Whether the event was finished, at each call of the hook."""
    heard = []
    monkeypatch.setattr(finished_event_changed, "_listeners", [lambda e: heard.append(e.finished)])
    return heard


@pytest.fixture
def finished(day):
    made = day(["Ana", "Ben"])
    made.pair("Ana Ben")
    report_result(made.table("Ana").match_id, Score((2, 0)), by=SYSTEM)
    assert not stored(made)
    events.finish_event(made.pk, by=made.by)
    return made


def test_places_follow_a_correction_and_go_on_reopening(finished, calls):
    assert stored(finished) == [("Ana", 3, 1, 0, True), ("Ben", 0, 0, 1, False)]
    report_result(finished.table("Ana").match_id, Score((1, 2)), by=SYSTEM)
    assert stored(finished) == [("Ben", 3, 1, 0, True), ("Ana", 0, 0, 1, False)]
    events.update_event(finished.pk, win_points=2, by=finished.by)
    assert stored(finished)[0] == ("Ben", 2, 1, 0, True)
    events.reopen_event(finished.pk, by=finished.by)
    assert not stored(finished)
    report_result(finished.table("Ana").match_id, Score((2, 1)), by=SYSTEM)
    assert calls == [True, True, False]


def test_a_change_to_a_player_alone_ranks_no_event_again(finished, calls):
    """A regular has hundreds of them, and on SQLite every other write would wait."""
    ana, ben = (finished.actor(name).player_id for name in ("Ana", "Ben"))
    rename_player(ana, "Anna", by=SYSTEM)
    merge_players(get_or_create_players(["Ana Ruiz"])[0].pk, ana, by=SYSTEM)
    erase_player(ben, by=SYSTEM)
    assert calls == []
    assert "Ana Ruiz" in [name for name, *_ in stored(finished)]


def test_setup_stores_the_places_of_events_that_finished_under_an_older_release(finished, calls):
    before = stored(finished)
    Place.objects.all().delete()
    EventVersion.objects.update(has_places=False)
    database_ready()
    database_ready()
    assert (stored(finished), calls) == (before, [True])


def test_a_no_show_has_not_played_but_whoever_won_by_it_has(day):
    made = day(4)
    made.pair("Ana Ben", "Cleo Dev")
    report_result(made.table("Ana").match_id, Score((2, 0), forfeit=True), by=SYSTEM)
    report_result(made.table("Cleo").match_id, Score((0, 0), 1, all_lose=True), by=SYSTEM)
    events.finish_event(made.pk, by=made.by)
    assert [place.entry.name for place in Place.objects.filter(played=False)] == ["Ben"]


def test_a_knockout_gives_match_points_for_its_matches(day):
    made = day(4, structure="single")
    made.play()
    made.play()
    events.finish_event(made.pk, by=made.by)
    assert [row[1:] for row in stored(made)] == [
        (6, 2, 0, True), (3, 1, 1, False), (0, 0, 1, False), (0, 0, 1, False),
    ]  # fmt: skip


def test_a_profile_shows_titles_and_places(finished, day):
    later = day(["Ben", "Ana"], name="Later")
    later.play()
    events.finish_event(later.pk, by=later.by)
    ana = finished.actor("Ana").player_id
    page = client_for().get(f"/ratings/players/{ana}/").text
    assert "<dt>Titles</dt><dd>1</dd>" in page
    assert page.index("<b>2nd</b> <small>of 2") < page.index("<b>1st</b> <small>of 2")
    for query, expected in ("", ["Later", "Friday Night"]), ("?titles=true", ["Friday Night"]):
        places = api_for().get(f"/api/v1/players/{ana}/places/{query}").json()["results"]
        assert [place["name"] for place in places] == expected
