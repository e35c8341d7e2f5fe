"""Every operation of the API, tried with each kind of limited token by someone who may use it."""

import re
from datetime import timedelta

import pytest
from django.urls import get_resolver

from accounts import token_routes
from accounts.services.tokens import create_token
from cards.models import CardSet
from decks.models import Deck
from feed.models import Webhook
from tests.security.calling import rows_of, someone
from tests.security.people import LOGINS
from tests.security.table import TABLE
from tests.security.test_permissions import routes

pytestmark = [pytest.mark.slow, pytest.mark.once]

#: These read no token of a login's.
OPEN_DOORS = ("/api/v1/account/sign-", "/api/v1/counter/", "/api/v1/schema/")
ROWS = [
    row for row in TABLE if row.is_api and row.who & LOGINS and not row.path.startswith(OPEN_DOORS)
]
#: A new row in one of these lets somebody in.
WAYS_IN = {
    *("accounts_token", "accounts_secretlink", "accounts_user_groups", "broadcast_casterlink"),
    *("feed_webhook", "firmware_bridge_counter", "realms_invitation"),
}
OF_ITS_EVENT = re.compile(r"/api/v1/(events/{running}|matches/{event_match})/")


@pytest.fixture
def answers(caller, world, monkeypatch):
    """`answers(read_only=True)` gives each row with its answer to such a token."""

    def walk(rows=ROWS, **limits):
        for name in LOGINS:
            secret = create_token("limited", by=world.actors[name], **limits)[1]
            monkeypatch.setitem(caller.tokens, name, secret)
        monkeypatch.setattr(caller, "before", {table: rows_of(table) for table in caller.before})
        return [(row, caller.call(row, someone(row.who & LOGINS))) for row in rows]

    return walk


def keys_of(world):
    return {
        *(world.code, world.invitation, Deck.objects.get(pk=world.private).secret),
        *Webhook.objects.values_list("secret", flat=True),
        CardSet.objects.get(pk=world.draft).playtest_secret,
    }


def test_every_listed_route_exists():
    known = {
        re.sub("<[^>]+>", "*", route).rstrip("/")
        for route, _ in routes(get_resolver().url_patterns)
    }
    listed = token_routes._OF_AN_EVENT | token_routes._OF_THE_HALL | token_routes._READ
    assert {name for name in listed if f"api/v1/{name}" not in known} == set()


def test_a_read_only_token_changes_nothing_and_reads_no_key(answers, world):
    found, keys, served = [], keys_of(world), 0
    for row, answer in answers(read_only=True):
        if answer.changed or (
            row.method != "GET" and "stranger" not in row.who and answer.status != 403
        ):
            found.append(f"{row}: {answer}")
        if "{invitation}" not in row.path:
            found += [f"{row} showed {key}" for key in keys if key in answer.text]
        served += "stranger" not in row.who and answer.status == 200
    assert not found, "\n".join(found)
    assert served > 20


def test_an_events_token_is_a_stranger_outside_that_event(answers, world):
    found, served = [], 0
    for row, answer in answers(event_id=world.running):
        if OF_ITS_EVENT.match(row.path):
            served += bool(answer.changed)
            if {*WAYS_IN, "tournaments_staffmember"} & {*answer.changed}:
                found.append(f"{row} made a way in: {answer}")
            continue
        if answer.changed or (
            "stranger" not in row.who and answer.status not in (403, 404, row.refusal)
        ):
            found.append(f"{row} was served: {answer}")
        hidden = (word for word, readers in world.secrets.items() if "stranger" not in readers)
        found += [f"{row} showed {word}" for word in hidden if word in answer.text]
    assert not found, "\n".join(found)
    assert served > 10


def test_a_token_that_expires_makes_nothing_that_would_outlast_it(answers, world):
    writes, keys = [row for row in ROWS if row.method != "GET"], keys_of(world)
    tried = answers(writes, lifetime=timedelta(hours=1))
    assert [f"{row}: {answer}" for row, answer in tried if WAYS_IN & {*answer.changed}] == []
    assert [str(row) for row, answer in tried if any(key in answer.text for key in keys)] == []
    assert sum(bool(answer.changed) for _, answer in tried) > 80
