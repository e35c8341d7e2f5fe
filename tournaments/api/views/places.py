"""The API for a player's titles and places."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView

from accounts.models import Player
from hall.api.base import read_input
from tournaments.models import Place
from tournaments.selectors.places import places_of


class PlaceFilterSerializer(serializers.Serializer[Any]):
    titles = serializers.BooleanField(default=False, help_text="Only the events that they won.")


class PlayerPlaceSerializer(serializers.ModelSerializer[Place]):
    name = serializers.CharField(source="event.name")
    game = serializers.CharField(source="event.game")
    starts_at = serializers.DateTimeField(source="event.starts_at")

    class Meta:
        model = Place
        fields = (
            *("event", "name", "game", "starts_at", "entry", "place", "out_of", "champion"),
            *("points", "wins", "losses", "draws", "disqualified"),
        )


@extend_schema(parameters=[PlaceFilterSerializer])
class PlayerPlacesView(ListAPIView[Any]):
    """List a player's places in finished events, the latest first. A record includes the cut."""

    serializer_class = PlayerPlaceSerializer

    def get_queryset(self) -> Any:
        places = places_of(get_object_or_404(Player, pk=self.kwargs["player_id"]))
        only_titles = read_input(PlaceFilterSerializer, self.request)["titles"]
        return places.filter(champion=True) if only_titles else places
