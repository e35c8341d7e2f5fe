"""What only a large event meets."""

import sqlite3
from contextlib import contextmanager

import pytest
from django.db import connection

from decks.services.decks import create_deck
from tests.fixtures.people import client_for
from tournaments.services.decks import register_deck

pytestmark = pytest.mark.sqlite_too


@contextmanager
def expression_depth(limit):
    """SQLite's own limit is a thousand, and so would take an event of a thousand to reach."""
    before = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_EXPR_DEPTH, limit)
    try:
        yield
    finally:
        connection.connection.setlimit(sqlite3.SQLITE_LIMIT_EXPR_DEPTH, before)


def test_no_query_grows_deeper_with_the_field(day, samples):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite limits the depth of an expression")
    game, names = samples("mythrel"), [f"Player {n}" for n in range(36)]
    large, deck = day(names), game.samples.decks[0]
    for name in names:
        actor = large.actor(name)
        version = create_deck(game, deck.name, deck.text, by=actor)
        register_deck(large.entry(name).pk, actor.player_id, version, by=actor)
    client, url = client_for(large.by), large.event.get_absolute_url()
    pages = ["", "desk/", "players/", "pairings/", "standings/", "projector/", "rounds/1/slips/"]
    with expression_depth(30):
        large.play()
        for page in [*pages, "export.json", "export.csv"]:
            assert client.get(url + page).status_code == 200, page
