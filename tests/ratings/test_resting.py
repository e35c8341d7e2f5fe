"""A ladder places those who have played lately."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actors import SYSTEM
from matches.models import Match
from matches.services.results import withdraw_result
from ratings.services.rating import update_ratings
from tests.fixtures.ratings import named, play
from tests.ratings.test_pages import listed

pytestmark = pytest.mark.django_db


def play_ago(days, *match):
    played = play(*match)
    Match.objects.filter(pk=played.pk).update(finished_at=timezone.now() - timedelta(days=days))
    update_ratings()
    return played


def places(query=""):
    return listed(f"?game=mythrel{query}", "player", "place")


@pytest.fixture
def ladder():
    play_ago(92, "Ana Ben", 2, 0)
    play_ago(91, "Ana Ben", 2, 0)
    play_ago(89, "Cy Ben", 2, 0)


def test_the_best_rating_has_no_place_while_its_player_rests(ladder, client):
    assert listed("?game=mythrel", "player", "rank", "place", "resting") == [
        ("Ana", 1, None, True),
        ("Cy", 2, 1, False),
        ("Ben", 3, 2, False),
    ]
    assert places("&resting=false") == [("Cy", 1), ("Ben", 2)]
    assert places("&resting=true") == [("Ana", None)]
    assert listed(f"players/{named('Cy').pk}/", "rank", "place") == [(2, 1)]
    for path in ("/ratings/", "/ratings/mythrel/events/"):
        assert (">Ana" in client.get(path).text, ">Cy" in client.get(path).text) == (False, True)
    assert "1 player is resting" in client.get("/ratings/mythrel/events/").text
    for query in ("resting=1", "q=an"):
        assert "resting since" in client.get(f"/ratings/mythrel/events/?{query}").text
    assert "<dd>Resting</dd>" in client.get(f"/ratings/players/{named('Ana').pk}/").text


def test_a_match_brings_a_player_back_until_it_is_withdrawn(ladder):
    match = play_ago(0, "Ana Cy", 2, 0)
    assert places()[0] == ("Ana", 1)
    withdraw_result(match.pk, by=SYSTEM)
    update_ratings()
    assert places() == [("Ana", None), ("Cy", 1), ("Ben", 2)]


def test_a_ladder_on_which_all_rest_still_shows_them(ladder, client, settings):
    settings.RESTING_DAYS = 30
    assert "everyone here is resting" in client.get("/ratings/").text
    assert client.get("/ratings/mythrel/events/").text.count("resting since") == 3
