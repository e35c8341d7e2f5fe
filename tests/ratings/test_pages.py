import pytest
from django.template import Context, Template
from playwright.sync_api import expect

from accounts.actors import SYSTEM
from accounts.services.merging import merge_players
from ratings.services.rating import update_ratings
from tests.fixtures.browser import assert_usable
from tests.fixtures.people import api_for
from tests.fixtures.ratings import named, play

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    matches = [play("Ana Ben", 2, 0), play("Ben Ana", 2, 1), play("Cy Zoë", 1, 1)]
    update_ratings()
    return matches


def listed(path, *fields):
    rows = api_for().get(f"/api/v1/ratings/{path}").json()["results"]
    return [tuple(row[field] for field in fields) for row in rows]


def test_the_ladder_is_open_to_all_unrounded_and_equals_share_a_place(season):
    assert listed("?game=mythrel&ladder=events", "rank", "player", "rating") == [
        (1, "Cy", 1200),
        (1, "Zoë", 1200),
        (3, "Ben", pytest.approx(1199.983, abs=5e-4)),
        (4, "Ana", pytest.approx(1199.247, abs=5e-4)),
    ]


def test_a_page_or_a_search_keeps_the_places_of_the_whole_ladder(season):
    assert api_for().get("/api/v1/ratings/?game=mythrel&page_size=3").json()["next"]
    assert listed("?game=mythrel&page_size=3&page=2", "rank", "player") == [(4, "Ana")]
    assert listed("?game=mythrel&q=ZOE", "rank", "player") == [(1, "Zoë")]
    assert listed("?game=mythrel&q=%25", "player") == []


@pytest.mark.parametrize("ladder", ["casual", "origin", "vortex", "league"])
def test_mythrel_has_its_realms_ladders(ladder):
    play("Ana Ben", 2, 0, ladder=ladder)
    update_ratings()
    assert listed(f"?game=mythrel&ladder={ladder}", "player") == [("Ana",), ("Ben",)]


@pytest.mark.parametrize(
    ("query", "field", "cause"),
    [
        ("", "game", "required"),
        ("game=chess", "game", 'no game "chess"'),
        ("game=myth&ladder=vortex", "ladder", "It has events, casual"),
    ],
)
def test_a_bad_query_names_its_field(query, field, cause):
    response = api_for().get(f"/api/v1/ratings/?{query}")
    assert response.status_code == 400
    assert cause in response.json()[field][0]


def test_a_players_history_has_its_arithmetic(season):
    ana = named("Ana").pk
    assert listed(f"players/{ana}/", "rank", "wins", "losses") == [(4, 1, 1)]
    latest, first = listed(f"players/{ana}/history/?game=mythrel", "before", "verdict", "terms")
    assert latest[:2] == (1208, "lost")
    assert first[2] == [
        {"own": 1200, "other": 1200, "score": 1, "expected": 0.5, "k": 16, "change": 8}
    ]
    assert listed(f"matches/{season[0].pk}/", "player", "after") == [("Ana", 1208), ("Ben", 1192)]


def test_a_partner_is_no_opponent():
    play("Ana Ben Cy Di", 2, 0, game="myth")
    play("Ben Ana", 2, 0, game="myth")
    update_ratings()
    path = f"players/{named('Ana').pk}/head-to-head/?game=myth"
    assert listed(path, "opponent", "wins", "losses") == [("Ben", 1, 1), ("Di", 1, 0)]


def test_a_matchs_changes_fill_in_when_the_worker_is_done(client):
    match = play("Ana Ben", 2, 0)
    tag = Template("{% load ratings %}{% rating_changes match.pk match.ladder match.score %}")
    assert "being worked out" in tag.render(Context({"match": match}))
    assert client.get(f"/ratings/matches/{match.pk}/?v=pending").status_code == 204
    assert "not rated yet" in client.get("/ratings/").text
    update_ratings()
    assert "1200 → 1192" in tag.render(Context({"match": match}))
    assert "+8.0" in client.get(f"/ratings/matches/{match.pk}/").text


def test_a_profile_opens_between_a_merge_and_its_recomputation(client, season):
    merge_players(named("Cy").pk, named("Ben").pk, by=SYSTEM)
    assert "not rated yet" in client.get(f"/ratings/players/{named('Ana').pk}/").text


def test_empty_pages_say_what_would_fill_them(client):
    assert "Nobody is on this ladder yet" in client.get("/ratings/mythrel/league/").text
    assert "no rated match yet" in client.get(f"/ratings/players/{named('Ana').pk}/").text
    assert client.get("/ratings/myth/league/").status_code == 404


def test_a_name_stays_text(client):
    play(["<b>Ana</b>", "Ben"], 2, 0)
    update_ratings()
    for path in ("", "mythrel/events/", f"players/{named('Ben').pk}/"):
        assert "&lt;b&gt;Ana" in (page := client.get(f"/ratings/{path}").text)
        assert "<b>Ana" not in page


def test_a_profile_takes_few_queries_however_long_its_history(
    client, django_assert_max_num_queries
):
    for name in "BCDEFGHIJKLM":
        play(["Ana", name], 2, 0)
    update_ratings()
    path = f"/ratings/players/{named('Ana').pk}/"
    with django_assert_max_num_queries(11):
        assert client.get(path).text.count("<summary>") >= 12


def test_a_player_finds_their_rating_and_taps_for_its_arithmetic(visit, season):
    page = visit("/ratings/mythrel/events/", phone=True)
    expect(page.get_by_role("heading", name="Why an upset pays so little")).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="Ana").tap()
    expect(page.get_by_role("img", name="from 1200 to 1199, and at best 1208")).to_be_visible()
    page.get_by_text("1–2 v Ben").tap()
    expect(page.get_by_text("1208.00 − 8.75 = 1199.25")).to_be_visible()
    assert_usable(page)
