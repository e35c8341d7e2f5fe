"""Keeps each player's wins and losses added up, so that the rankings read no matches."""

from collections.abc import Collection

from django.db.models import Count, F, Q

from accounts.models import Player
from ratings.models import MatchOutcome
from realms.models import OnlineRecord, OnlineSeat


def count_again(players: Collection[Player]) -> None:
    """Add up the outcomes of these players, whose inventories the caller has locked."""
    seats = OnlineSeat.objects.filter(seat__player__in=players).exclude(verdict="")
    records = seats.values(
        player_id=F("seat__player"), game=F("seat__match__game"), realm=F("bout__realm")
    ).annotate(**{each.value: Count("pk", filter=Q(verdict=each)) for each in MatchOutcome})
    OnlineRecord.objects.filter(player__in=players).delete()
    OnlineRecord.objects.bulk_create(OnlineRecord(**record) for record in records)
