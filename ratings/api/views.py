"""The ratings API. It is read-only and open to everyone."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request

from accounts.models import Player
from games.core.game import AnyGame
from games.registry import get_game
from hall.api.base import read_input
from matches.models import Match
from ratings import selectors
from ratings.api import serializers


@extend_schema(parameters=[serializers.LadderSearchSerializer])
class LadderView(ListAPIView[Any]):
    """List one ladder, with the highest rating first."""

    serializer_class = serializers.RatingSerializer

    def get_queryset(self) -> Any:
        query = read_input(serializers.LadderSearchSerializer, self.request)
        ladder = _requested_ladder(self.request)
        return selectors.ladder_ratings(*ladder, query["q"], query["resting"])

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        page = super().paginate_queryset(queryset) or ()
        return selectors.with_places(*_requested_ladder(self.request), page)


class PlayerRatingsView(ListAPIView[Any]):
    """List a player's rating on each ladder where they have one."""

    serializer_class = serializers.RatingSerializer

    def get_queryset(self) -> Any:
        return selectors.ratings_of(get_object_or_404(Player, pk=self.kwargs["player_id"]))


@extend_schema(parameters=[serializers.LadderQuerySerializer])
class RatingHistoryView(ListAPIView[Any]):
    """List a player's rating changes on one ladder, newest first, with their calculations."""

    serializer_class = serializers.RatingChangeSerializer

    def get_queryset(self) -> Any:
        player = get_object_or_404(Player, pk=self.kwargs["player_id"])
        return selectors.rating_history(player, *_requested_ladder(self.request))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return selectors.calculations_for(super().paginate_queryset(queryset) or ())


@extend_schema(parameters=[serializers.LadderQuerySerializer])
class HeadToHeadView(ListAPIView[Any]):
    """List a player's record against each opponent on one ladder."""

    serializer_class = serializers.HeadToHeadSerializer

    def get_queryset(self) -> Any:
        player = get_object_or_404(Player, pk=self.kwargs["player_id"])
        return selectors.head_to_head(player, *_requested_ladder(self.request))


class MatchRatingsView(ListAPIView[Any]):
    """List the rating changes of one match. The list is empty until the match is rated."""

    serializer_class = serializers.RatingChangeSerializer

    def get_queryset(self) -> Any:
        match = get_object_or_404(Match, pk=self.kwargs["match_id"])
        return selectors.calculations_by_match([match.pk]).get(match.pk, [])


def _requested_ladder(request: Request) -> tuple[AnyGame, str]:
    query = read_input(serializers.LadderQuerySerializer, request)
    game = get_game(query["game"])
    return game, selectors.get_ladder_key(game, query["ladder"])
