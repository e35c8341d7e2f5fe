"""A streamed event to run in a few words."""

from accounts.actors import SYSTEM
from broadcast.services import features
from matches.services.games import start_game
from tests.fixtures.matches import Playing
from tests.fixtures.people import client_for


def feature(day, name, round=None, **options):
    features.feature_table(day.table(name, round).pk, **{"by": day.by, **options})
    return day.table(name, round)


def overlay(day):
    """The feature match, as a stranger's script reads it."""
    return client_for().get(f"/api/v1/events/{day.pk}/overlay/").json()["feature"]


def by_name(day, field):
    return {side["name"]: side[field] for side in overlay(day)["sides"]}


def begin(day, table):
    start_game(table.match_id, by=SYSTEM)
    return Playing(table.match, [day.actor(str(seat)) for seat in table.match.seats.all()])
