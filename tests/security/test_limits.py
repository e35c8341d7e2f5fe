"""Each rate-limited route, with its limit used up. `tests/accounts` has how a limit counts."""

from dataclasses import replace

import pytest

from accounts import limits
from accounts.models import Player
from hall.errors import RateLimited
from matches.services.casual import start_casual_match
from tests.security.table import TABLE
from tournaments.services.entries import join_event
from tournaments.services.events import create_event

LONG = {"text": "1 Spark\n" + "\n".join(["# " + "x" * 400] * 60)}


def rows(method, *paths, person="owner", **more):
    found = [next(row for row in TABLE if str(row) == f"{method} {path}") for path in paths]
    return [(replace(row, body=row.body | more) if more else row, person) for row in found]


LIMITED_ROUTES = {
    limits.FAILED_SIGN_INS: rows("POST", "/sign-in/?next=/", "/api/v1/account/sign-in/")
    + rows("POST", "/admin/login/", person="editor"),
    limits.WRONG_PASSWORDS: rows(
        "POST", "/account/password/", "/account/email/", "/account/delete/"
    ),
    limits.RESET_REQUESTS: rows("POST", "/forgotten-password/"),
    limits.WRONG_CODES: rows("POST", "/api/v1/counter/pair/"),
    limits.NEW_PLAYERS: rows(
        "POST",
        *("/sign-up/", "/api/v1/account/sign-up/", "/events/{coming}/join/"),
        *("/online/invitations/{invitation}/", "/online/mon/learn/", "/online/mon/practice/"),
        person="stranger",
    ),
    limits.NAMED_GUESTS: rows("POST", "/matches/new/mythrel/", "/api/v1/matches/"),
    limits.CREATIONS: rows(
        "POST",
        *("/matches/new/mythrel/", "/api/v1/matches/", "/api/v1/online/practice/"),
        *("/api/v1/online/invitations/", "/api/v1/online/queue/", "/decks/new/"),
        *("/api/v1/decks/", "/api/v1/decks/{public}/copy/"),
        *("/api/v1/matches/{played}/games/1/comments/", "/api/v1/online/lessons/"),
    ),
    limits.HINTS: rows(
        "GET", "/online/matches/{practice}/hint/", "/api/v1/online/matches/{practice}/hint/"
    ),
    limits.SLOW_REQUESTS: [
        *rows("GET", "/people/{owner_id}/export/", "/api/v1/players/{owner_id}/export/"),
        *rows("GET", "/cards/sets/{set}/export.csv", "/api/v1/sets/{set}/export.json"),
        *rows("GET", "/events/{finished}/export.csv", "/api/v1/events/{coming}/export.json"),
        *rows("GET", "/decks/{private}/registration.pdf"),
        *rows("POST", "/matches/upload/", "/api/v1/matches/upload/", "/api/v1/matches/check/"),
        *rows("POST", "/decks/new/", "/decks/{public}/paste/", "/api/v1/lab/runs/"),
        *rows("POST", "/api/v1/decks/check/", person="stranger"),
        *rows("POST", "/api/v1/decks/", "/api/v1/decks/check/", **LONG),
        *rows("POST", "/api/v1/events/{coming}/entries/{entry}/decks/", **LONG),
        *rows("PUT", "/api/v1/decks/{public}/draft/", **LONG),
        *rows("POST", "/cards/mythrel/import/", "/api/v1/cards/import/", person="editor"),
        *rows("POST", "/events/import/", "/api/v1/events/import/", person="organiser"),
    ],
}


@pytest.fixture
def allow(monkeypatch):
    """`allow(limit, 2)` lowers a limit, which is frozen, for this test."""
    return lambda limit, count: monkeypatch.setitem(vars(limit), "count", count)


@pytest.mark.parametrize(
    ("limit", "row", "person"),
    [
        pytest.param(limit, row, person, id=f"{limit.name}: {row} as {person}")
        for limit, routes in LIMITED_ROUTES.items()
        for row, person in routes
    ],
)
def test_a_reached_limit_is_429_and_says_how_long_to_wait(caller, allow, limit, row, person):
    allow(limit, 1)
    player = caller.world.actors[person].player
    for key in (
        "127.0.0.1",
        *((f"player {player.pk}", f"user {player.user_id}") if player else ()),
    ):
        limit.reset(key)
        limit.hit(key)
    answer = caller.call(row, person)
    assert f"Too many {limit.name}. Try again in" in f"{answer.text} {answer}"
    assert answer.status == 429
    assert 0 < int(answer.response["Retry-After"]) <= limit.minutes * 60
    assert answer.changed == []


def test_a_player_cannot_take_every_name_by_inventing_opponents_and_partners(world, allow):
    allow(limits.NAMED_GUESTS, 2)
    ana, organiser = world.actors["player"], world.actors["organiser"]
    teams = create_event(name="Teams", game="myth", team_size=2, by=organiser)
    start_casual_match(world.mythrel, ["One"], by=ana)
    start_casual_match(world.mythrel, ["Two"], by=ana)
    with pytest.raises(RateLimited):
        join_event(teams.pk, partners=["Three"], by=ana)
    assert not Player.objects.filter(name="Three").exists()

    start_casual_match(world.mythrel, ["one"], by=ana)
    join_event(teams.pk, partners=["Three"], by=world.opponent)
    for name in ("Four", "Five", "Six"):
        start_casual_match(world.mythrel, [name], by=organiser)
