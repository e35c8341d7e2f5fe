"""A player's matches and opponents, in every way of playing."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from accounts.actors import SYSTEM
from accounts.services.merging import merge_players
from matches.models import Match
from matches.scores import Score
from matches.services.results import report_result
from ratings.services.rating import update_ratings
from tests.fixtures.browser import assert_usable
from tests.fixtures.people import api_for
from tests.fixtures.ratings import named, play

pytestmark = pytest.mark.django_db


def listed(path, *fields, by=None, name="Ana"):
    rows = api_for(by).get(f"/api/v1/players/{named(name).pk}/{path}").json()["results"]
    return [tuple(row[field] for field in fields) for row in rows]


def records(query="", name="Ana"):
    return listed(f"opponents/?{query}", "opponent", "wins", "losses", "draws", name=name)


@pytest.fixture
def story(day):
    """The latest first: open, a forfeit, online, at a table, and in an event."""
    friday = day(["Ana", "Ben"])
    friday.pair()
    friday.score("Ana", 2, 1)
    play("Ben Ana", 2, 0, ladder="")
    online = play("Ana Zoë", 1, 1, game="mon", ladder="")
    Match.objects.filter(pk=online.pk).update(mode="dealt")
    play("Ana Ben", 2, 0, forfeit=True)
    play("Ana Cy")
    play("Ben Cy", 2, 0)
    return friday


def test_each_match_is_told_from_the_players_side(story):
    assert listed("matches/", "way", "result", "wins", "forfeit") == [
        ("casual", None, None, False),
        ("casual", "won", [2, 0], True),
        ("online", "drew", [1, 1], False),
        ("casual", "lost", [0, 2], False),
        ("event", "won", [2, 1], False),
    ]


def test_head_to_head_counts_what_was_played_in_every_way(story):
    assert records() == [("Ben", 1, 1, 0), ("Zoë", 0, 0, 1)]
    assert listed("opponents/", "by_way")[0][0] == {
        "event": {"wins": 1, "losses": 0, "draws": 0},
        "casual": {"wins": 0, "losses": 1, "draws": 0},
    }
    assert records("way=event") == [("Ben", 1, 0, 0)]
    assert records("opponent=ZOE") == records("game=mon") == [("Zoë", 0, 0, 1)]


def test_filters_narrow_the_matches_together(story):
    found = {"opponent=be": 3, "opponent=be&result=won": 2, "opponent=ana": 0, "way=online": 1}
    found |= {f"opponent_id={named('Cy').pk}": 1, "game=mon&result=won": 0, "opponent=%25": 0}
    assert {query: len(listed(f"matches/?{query}")) for query in found} == found


def test_dates_are_inclusive_and_in_the_halls_time_zone(settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    late = datetime(2025, 3, 1, 16, tzinfo=UTC)
    Match.objects.filter(pk=play("Ana Ben", 2, 0).pk).update(finished_at=late)
    found = {"from=2025-03-02&to=2025-03-02": 1, "to=2025-03-01": 0, "from=2025-03-03": 0}
    assert {query: len(listed(f"matches/?{query}")) for query in found} == found


def test_a_bad_filter_is_named(client):
    path = f"/players/{named('Ana').pk}/matches/?from=soon"
    assert list(client.get(f"/api/v1{path}").json()) == ["from"]
    assert "Enter a valid date" in client.get(path).text


def test_a_partner_is_no_opponent_and_a_pod_goes_by_places():
    play("Ana Ben Cy Di", 2, 0, game="myth")
    assert records() == [("Ben", 1, 0, 0), ("Di", 1, 0, 0)]
    play("Eli Fay Gus", 0, 1, 2, game="challenge")
    assert records(name="Fay") == [("Eli", 1, 0, 0), ("Gus", 0, 1, 0)]
    assert listed("matches/", "result", name="Fay") == [("lost",)]
    assert listed(f"matches/?opponent_id={named('Eli').pk}", "result", name="Fay") == [("won",)]


def test_a_correction_and_a_merge_flow_through():
    match = play("Ana Ben", 2, 0)
    play("Ana Benny", 2, 0)
    report_result(match.pk, Score((0, 2)), by=SYSTEM)
    merge_players(named("Ben").pk, named("Benny").pk, by=SYSTEM)
    assert records() == [("Ben", 1, 1, 0)]


def test_the_pages_take_no_more_queries_for_more_matches(
    story, day, client, django_assert_max_num_queries
):
    for name in ("<b>Di</b>", *"EFGHIJ"):
        day(["Ana", name]).play()
    for path in ("matches/", "opponents/"):
        with django_assert_max_num_queries(12):
            page = client.get(f"/players/{named('Ana').pk}/{path}").text
        assert ("&lt;b&gt;Di" in page, "<b>Di" in page) == (True, False)


def test_a_player_finds_their_matches_and_a_rival(ana, story, visit):
    page = visit("/", ana, phone=True)
    page.get_by_label("Menu of Ana").tap()
    page.get_by_role("link", name="My matches").tap()
    expect(page.locator(".story li")).to_have_count(5)
    page.get_by_text("Filter", exact=True).tap()
    page.get_by_label("Result").select_option("Lost")
    page.get_by_role("button", name="Show").tap()
    expect(page.locator(".story li")).to_have_count(1)
    assert_usable(page)
    page.get_by_role("link", name="Ben").tap()
    expect(page.get_by_role("heading", name="Ana v Ben")).to_be_visible()
    expect(page.locator(".story-records")).to_contain_text("1–1–0")


def test_a_profile_has_its_rivals_before_the_long_history(client):
    play("Ana Ben", 2, 0)
    update_ratings()
    page = client.get(f"/ratings/players/{named('Ana').pk}/").text
    assert page.index("<h2>Head to head") < page.index("<h2>History")
