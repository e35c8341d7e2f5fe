"""Tokens that are read-only, held to an event, or expire. tests/security walks every route."""

from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import Token
from decks.services.decks import create_deck
from tests.fixtures.people import api_for, client_for


def limited(actor, **limits):
    answer = api_for(actor).post("/api/v1/tokens/", {"label": "Bot", **limits})
    assert answer.status_code == 201, answer.text
    client = APIClient(headers={"Authorization": f"Bearer {answer.json()['token']}"})
    client.default_format = "json"
    return client


def refusal(answer):
    return answer.status_code, answer.json()["detail"]


def test_a_read_only_token_reads_what_its_login_may(day):
    friday = day(2)
    bot, url = limited(friday.by, read_only=True), f"/api/v1/events/{friday.pk}/"
    assert bot.get(f"{url}log/").status_code == 200
    assert refusal(bot.post(f"{url}rounds/", {"number": 1})) == (403, "This token is read-only.")
    assert refusal(bot.post("/api/v1/tokens/", {"label": "Wider"}))[0] == 403


def test_an_events_token_runs_that_event_alone(day):
    friday, other = day(2), day(2)
    bot, held = limited(friday.by, event=friday.pk), f"held to event {friday.pk}"
    matches = [each.pair().pairings.get().match_id for each in (friday, other)]
    own, foreign = (bot.post(f"/api/v1/matches/{pk}/result/", {"wins": [2, 0]}) for pk in matches)
    assert (own.status_code, foreign.status_code) == (200, 403)
    assert held in bot.get(f"/api/v1/events/{other.pk}/log/").json()["detail"]
    assert held in bot.post(f"/api/v1/events/{friday.pk}/passes/", {}).json()["detail"]
    assert bot.get(f"/api/v1/events/{other.pk}/standings/").status_code == 200


def test_an_events_token_bans_nobody_and_opens_no_private_deck(day, administrator, samples):
    game, friday = samples("mythrel"), day(["Ada", "Ben"])
    deck = create_deck(game, "Secret", game.samples.decks[0].text, by=administrator).deck_id
    bot, url = limited(administrator, event=friday.pk), f"/api/v1/events/{friday.pk}/entries/"
    penalties = f"{url}{friday.entry('Ben').pk}/penalties/"
    assert "held to one event" in bot.post(penalties, {"kind": "ban", "reason": "Rude"}).text
    assert (friday.entry("Ben").status, friday.actor("Ben").player.banned) == ("active", False)
    decks = f"{url}{friday.entry('Ada').pk}/decks/"
    assert bot.post(decks, {"deck": deck}).status_code == 404
    assert api_for(administrator).post(decks, {"deck": deck}).status_code == 201


def test_a_token_expires_in_steady_time(ana, laptop):
    laptop.set_clock(-86400)
    ends = timezone.now() + timedelta(hours=1)
    bot = limited(ana, expires_at=ends)
    shown = bot.get("/api/v1/tokens/").json()["results"][0]["expires_at"]
    assert abs(ends.fromisoformat(shown) - ends) < timedelta(seconds=1)
    laptop.set_clock(7200)
    assert bot.get("/api/v1/account/").status_code == 200
    laptop.set_clock(-14400)
    laptop.wait(3601)
    assert refusal(bot.get("/api/v1/account/")) == (401, "This token has expired. Make a new one.")


@pytest.mark.parametrize(
    "limit",
    [{"expires_at": "2001-01-01T00:00Z"}, {"expires_at": "9000-01-01T00:00Z"}, {"event": 99}],
)
def test_a_limit_that_cannot_be_is_refused(ana, limit):
    answer = api_for(ana).post("/api/v1/tokens/", {"label": "Bot", **limit})
    assert (answer.status_code, answer.json().keys()) == (400, limit.keys())


def test_the_page_makes_and_shows_limits(day, laptop):
    friday = day()
    browser = client_for(friday.by)
    form = {"label": "Overlay", "read_only": "on", "event_id": friday.pk, "lifetime": 3}
    assert "Read-only · Only in Friday Night · Until" in browser.post("/account/tokens/", form).text
    laptop.wait(3 * 86400 - 60)
    assert not Token.objects.get().has_expired
    laptop.wait(120)
    assert "Expired" in browser.get("/account/tokens/").text
