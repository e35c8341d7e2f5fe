"""A player's matches and opponents. Both are open to everyone."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView

from accounts.actors import get_actor
from accounts.models import Player
from hall.api.base import read_input
from stories.api import serializers
from stories.played import matches_of
from stories.records import head_to_head
from stories.selectors import Filter, Story


@extend_schema(parameters=[serializers.PlayerMatchesQuerySerializer])
class PlayerMatchesView(ListAPIView[Any]):
    """List a player's matches, the latest first, with the decks that you may see."""

    serializer_class = serializers.PlayedMatchSerializer

    def get_queryset(self) -> Any:
        player = get_object_or_404(Player, pk=self.kwargs["player_id"])
        wanted = Filter.of(read_input(serializers.PlayerMatchesQuerySerializer, self.request))
        self.story = Story(player, wanted, by=get_actor(self.request))
        return self.story.matches

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return self.story.rows(super().paginate_queryset(queryset) or ())


@extend_schema(parameters=[serializers.OpponentsQuerySerializer])
class OpponentsView(ListAPIView[Any]):
    """List a player's record against each opponent, rated or not, the most often met first."""

    serializer_class = serializers.OpponentSerializer

    def get_queryset(self) -> Any:
        player = get_object_or_404(Player, pk=self.kwargs["player_id"])
        wanted = Filter.of(read_input(serializers.OpponentsQuerySerializer, self.request))
        return head_to_head(wanted.apply(matches_of(player)), wanted.opponent)
