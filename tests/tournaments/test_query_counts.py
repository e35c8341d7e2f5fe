"""The queries of each live page and each write, whatever the event's size and the history's."""

import re
from collections import Counter
from datetime import timedelta
from itertools import count

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.history import create_history
from matches.services.games import start_game
from ratings.services.rating import update_ratings
from tests.fixtures.people import client_for
from tournaments.models import Round
from tournaments.selectors.versions import event_version

#: The hall's clock reads its row now and then, whatever the request.
UNCOUNTED = re.compile("SAVEPOINT|hall_timemark")
QUERIES = {
    "seat": 11,
    "event": 11,
    "pairings": 10,
    "standings": 10,
    "projector": 7,
    "table": 10,
    "desk": 25,
    "desk, results only": 27,
    "report": 23,
    "confirm": 28,
    "slip": 42,
    "move": 14,
}


def count_queries(event, names):
    """Nothing is shared yet when each request is made."""
    event.play()
    round, url, keys, counted = event.pair(), f"/events/{event.pk}/", count(), Counter()
    update_ratings()
    own, recorded, keyed = round.pairings.order_by("table")[:3]
    one, other = (client_for(event.actor(entry.name)) for entry in own.entries)
    desk, game = client_for(event.by), start_game(recorded.match_id, by=event.by)
    mover = recorded.match.seats.get(position=game.order[0]).player
    table, at_table = f"/matches/{game.match_id}/table/", client_for(event.actor(mover.name))
    at_table.get(f"{table}position/")

    def ask(name, client, path, form=None):
        cache.clear()
        headers = {"Accept": "application/json", "Idempotency-Key": f"{names[0]}-{next(keys):024}"}
        with CaptureQueriesContext(connection) as queries:
            answer = client.post(path, form, headers=headers) if form else client.get(path)
        assert answer.status_code == 200, (name, answer.text)
        counted[name] = sum(not UNCOUNTED.search(query["sql"]) for query in queries)

    shown = event_version(event.pk)
    ask("seat", one, f"{own.entries[0].get_absolute_url()}?v=0")
    ask("report", one, f"{own.get_absolute_url()}report/", {"box": "A"})
    ask("confirm", other, f"{own.get_absolute_url()}confirm/", {"number": 1})
    entries = ",".join(str(entry.pk) for entry in keyed.entries)
    ask("slip", desk, f"{url}desk/slip/", {"slip": "3A", "round": 2, "entries": entries})
    ask("desk, results only", desk, f"{url}desk/?v={shown}")
    ask("desk", desk, f"{url}desk/?v=0")
    for page in ("", "pairings/", "standings/", "projector/"):
        ask(page.strip("/") or "event", one, f"{url}{page}?v=0")
    ask("table", at_table, f"{table}position/?v=")
    move = {"line": f"{mover.name}: end", "key": "1", "after": game.last_key}
    ask("move", at_table, f"{table}move/", move)
    return dict(counted)


@pytest.mark.sqlite_too
def test_the_numbers_of_queries(day, samples):
    samples("mythrel")
    few, many = ([f"{word}{n}" for n in range(size)] for word, size in [("Few", 6), ("Many", 40)])
    small = count_queries(day(few, rated=True), few)
    Round.objects.update(published_at=timezone.now() - timedelta(days=7))
    create_history(200)
    assert count_queries(day(many, rated=True), many) == small
    assert small == QUERIES
