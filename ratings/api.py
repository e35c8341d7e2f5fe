"""Ratings are open to all, and only results change them."""

from collections.abc import Callable, Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Player
from games.core.game import AnyGame
from games.registry import get_game
from matches.models import Match
from ratings import selectors, serializers


class Listing(GenericAPIView[Any]):
    def paged(self, rows: Any, present: Callable[[Any], Sequence[Any]] = list) -> Response:
        page = present(self.paginate_queryset(rows))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    def asked(self, shape: type[serializers.LadderQuerySerializer]) -> dict[str, str]:
        query = shape(data=self.request.query_params)
        query.is_valid(raise_exception=True)
        return dict(query.validated_data)

    def asked_ladder(self) -> tuple[AnyGame, str]:
        query = self.asked(serializers.LadderQuerySerializer)
        game = get_game(query["game"])
        return game, selectors.get_ladder_key(game, query["ladder"])


class LadderView(Listing):
    serializer_class = serializers.RatingSerializer

    @extend_schema(
        parameters=[serializers.LadderSearchSerializer], responses=serializer_class(many=True)
    )
    def get(self, request: Request) -> Response:
        """One ladder, from the top down."""
        game, key = self.asked_ladder()
        name = self.asked(serializers.LadderSearchSerializer)["q"]
        return self.paged(
            selectors.ladder_ratings(game, key, name),
            lambda page: [
                {"rank": n, "rating": r} for n, r in selectors.with_ranks(game, key, page)
            ],
        )


class PlayerRatingsView(Listing):
    serializer_class = serializers.RatingSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, player_id: int) -> Response:
        """A player's rating on each ladder where they have one."""
        ratings = selectors.ratings_of(get_object_or_404(Player, pk=player_id))
        return self.paged([{"rank": rating.rank, "rating": rating} for rating in ratings])


class HistoryView(Listing):
    serializer_class = serializers.RatingChangeSerializer

    @extend_schema(
        parameters=[serializers.LadderQuerySerializer], responses=serializer_class(many=True)
    )
    def get(self, request: Request, player_id: int) -> Response:
        """A player's rating changes on one ladder, the latest first, with their arithmetic."""
        player = get_object_or_404(Player, pk=player_id)
        return self.paged(
            selectors.rating_history(player, *self.asked_ladder()), selectors.calculations_for
        )


class HeadToHeadView(Listing):
    serializer_class = serializers.HeadToHeadSerializer

    @extend_schema(
        parameters=[serializers.LadderQuerySerializer], responses=serializer_class(many=True)
    )
    def get(self, request: Request, player_id: int) -> Response:
        """A player's record against each opponent on one ladder."""
        player = get_object_or_404(Player, pk=player_id)
        return self.paged(selectors.head_to_head(player, *self.asked_ladder()))


class MatchChangesView(Listing):
    serializer_class = serializers.RatingChangeSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, match_id: int) -> Response:
        """What one match did to its players' ratings. Empty if it is not rated, or not yet."""
        match = get_object_or_404(Match, pk=match_id)
        return self.paged(selectors.calculations_by_match([match.pk]).get(match.pk, []))
