"""Puts one of the demo's tables on the stream."""

from accounts.actors import SYSTEM
from broadcast.services import counting, features
from tournaments.models import Round


def add_demo_stream(round: Round) -> None:
    features.set_up_stream(round.event_id, camera_table=1, by=SYSTEM)
    features.feature_table(round.pairings.get(table=1).pk, by=SYSTEM)
    table = round.pairings.get(table=1)
    for place, change in enumerate((-3, -8)):
        counting.count(table, place, change, by=SYSTEM)
