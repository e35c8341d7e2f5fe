"""Writes years of finished, unrated Mythrel events straight into the tables."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from random import Random
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model, OuterRef, Subquery
from django.utils import timezone

from accounts.audit import subject_key
from accounts.models import AuditEntry, Player
from accounts.services.players import get_or_create_players
from matches.models import Match, Result, Seat
from tournaments.models import (
    Entry,
    Event,
    EventVersion,
    LogSubject,
    Member,
    Pairing,
    PairingSide,
    Round,
)
from tournaments.services.changes import store_missing_places

M = TypeVar("M", bound=Model)
FIELD, ROUNDS = 40, 5
SCORES = [[2, 0], [2, 1], [1, 2], [0, 2], [1, 1]]


@transaction.atomic
def create_history(
    matches: int, *, with_events: bool = True, field_size: int = FIELD, players: int = 0
) -> None:
    """By default an event has a hundred matches, and there is a player for every twenty."""
    chance, start = Random(1), timezone.now() - timedelta(minutes=matches)
    players = max(players or matches // 20, field_size)
    people = get_or_create_players(f"Regular {n}" for n in range(players))
    for first in range(0, matches, field_size * ROUNDS // 2):
        field = chance.sample(people, field_size)
        seated = [player for _ in range(ROUNDS) for player in chance.sample(field, field_size)]
        times = (start + timedelta(minutes=first + n) for n in range(len(seated) // 2))
        made = _store(
            Match(game="mythrel", ladder="events", best_of=3, finished_at=at) for at in times
        )
        _store(
            Seat(match_id=made[n // 2].pk, position=n % 2, side=n % 2, player_id=player.pk)
            for n, player in enumerate(seated)
        )
        _store(
            Result(match_id=match.pk, number=1, wins=chance.choice(SCORES), status="confirmed")
            for match in made
        )
        if with_events:
            _store_event(field, seated, made)
    results = Result.objects.filter(match=OuterRef("pk")).values("pk")
    Match.objects.filter(result=None).update(result=Subquery(results))
    store_missing_places()


def analyze() -> None:
    """Do what PostgreSQL's autovacuum would have, over the years."""
    if connection.vendor == "postgresql" and Match.objects.exists():
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def _store_event(field: Sequence[Player], seated: Sequence[Player], made: Sequence[Match]) -> None:
    at, size = made[0].finished_at, len(field)
    event = Event.objects.create(
        name="Weekly", game="mythrel", status=Event.Status.FINISHED, starts_at=at, started_at=at
    )
    entries = dict(zip(field, _store(Entry(event=event, lot=p.pk) for p in field), strict=True))
    _store(Member(event=event, entry=entry, player=player) for player, entry in entries.items())
    rounds = _store(
        Round(event=event, number=n + 1, published_at=at, ends_at=at) for n in range(ROUNDS)
    )
    tables = _store(
        Pairing(round_id=rounds[2 * n // size].pk, table=n % (size // 2) + 1, match_id=match.pk)
        for n, match in enumerate(made)
    )
    _store(
        PairingSide(
            round_id=rounds[n // size].pk,
            pairing_id=tables[n // 2].pk,
            entry_id=entries[player].pk,
            position=n % 2,
        )
        for n, player in enumerate(seated)
    )
    subjects = [subject_key(match, match.pk) for match in made]
    _store(AuditEntry(subject=subject, action="result", text="Confirmed.") for subject in subjects)
    logged = [subject_key(event, event.pk), *subjects]
    _store(LogSubject(event_id=event.pk, subject=subject) for subject in logged)
    EventVersion.objects.create(event=event, number=len(logged), for_everyone=len(logged))


def _store(rows: Iterable[M]) -> list[M]:
    listed = list(rows)
    return type(listed[0]).objects.bulk_create(listed)
