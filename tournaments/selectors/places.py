"""Reads a player's stored places, across events."""

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from tournaments.models import Place


def places_of(player: Player) -> QuerySet[Place]:
    """Return the player's places in the finished events that they came to, the latest first."""
    places = Place.objects.filter(entry__members__player=player, played=True)
    return places.select_related("event").order_by("-event__starts_at", "-event_id")


def totals_of(player: Player) -> dict[str, int]:
    return places_of(player).aggregate(
        events=Count("pk"),
        titles=Count("pk", filter=Q(champion=True)),
        top_three=Count("pk", filter=Q(place__lte=3, disqualified=False)),
    )
