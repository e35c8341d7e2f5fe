"""Matches and their results."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from decks.models import DeckVersion
from games.registry import get_game
from hall.api.base import paginate, read_input
from matches import selectors
from matches.api import serializers
from matches.api.serializers import MatchSerializer
from matches.models import Match, MatchGame
from matches.scores import Score
from matches.services import casual, games, replays, results


def match_response(pk: int, status: int = 200) -> Response:
    return Response(MatchSerializer(get_object_or_404(_matches(), pk=pk)).data, status)


def _matches() -> QuerySet[Match]:
    games = MatchGame.objects.defer("setup", "snapshot")
    return selectors.all_matches().prefetch_related(Prefetch("games", games))


class MatchListView(GenericAPIView[Match]):
    serializer_class = MatchSerializer

    @extend_schema(
        parameters=[serializers.MatchFilterSerializer], responses=MatchSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        """The newest first."""
        query, found = read_input(serializers.MatchFilterSerializer, request), _matches()
        if "game" in query:
            found = found.filter(game=query["game"])
        if "player" in query:
            found = found.filter(seats__player=query["player"])
        return paginate(request, found, MatchSerializer)

    @extend_schema(request=serializers.NewMatchSerializer, responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Starts a match outside any event, with you in the first seat."""
        data: dict[str, Any] = read_input(serializers.NewMatchSerializer, request)
        if "deck" in data:
            own = DeckVersion.objects.filter(deck__owner=get_actor(request).player)
            data["deck"] = get_object_or_404(own, latest_of=data["deck"])
        match = casual.start_casual_match(get_game(data.pop("game")), **data, by=get_actor(request))
        return match_response(match.pk, 201)


class MatchDetailView(APIView):
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return match_response(pk)


class MatchResultView(APIView):
    @extend_schema(request=serializers.MatchReportSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A player's report waits for another side. An official's stands, and corrects any."""
        data = read_input(serializers.MatchReportSerializer, request)
        score = Score(tuple(data.pop("wins")), data.pop("draws"), data.pop("forfeit"))
        results.report_result(pk, score, **data, by=get_actor(request))
        return match_response(pk)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Withdraws the result. For officials."""
        results.withdraw_result(pk, by=get_actor(request))
        return Response(status=204)


class ConfirmResultView(APIView):
    @extend_schema(request=serializers.ShownResultSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        results.confirm_result(
            pk, **read_input(serializers.ShownResultSerializer, request), by=get_actor(request)
        )
        return match_response(pk)


class DisputeResultView(APIView):
    @extend_schema(request=serializers.ShownResultSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        results.dispute_result(
            pk, **read_input(serializers.ShownResultSerializer, request), by=get_actor(request)
        )
        return match_response(pk)


class RatingWishView(APIView):
    @extend_schema(request=serializers.RatingWishSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A match outside any event is rated while every seat wishes it."""
        wish = read_input(serializers.RatingWishSerializer, request)["rated"]
        casual.agree_to_rating(pk, wish, by=get_actor(request))
        return match_response(pk)


class ShowCardsView(APIView):
    @extend_schema(request=serializers.ShowCardsSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Opens hidden cards in the replays, once the match is over."""
        data = read_input(serializers.ShowCardsSerializer, request)
        service = replays.show_all_cards if data["everyone"] else replays.show_own_cards
        service(pk, data["show"], by=get_actor(request))
        return match_response(pk)


class SideboardView(APIView):
    @extend_schema(request=serializers.SideboardingSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        games.use_sideboard(
            pk, **read_input(serializers.SideboardingSerializer, request), by=get_actor(request)
        )
        return match_response(pk)


class StartGameView(APIView):
    @extend_schema(request=serializers.StartGameSerializer, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Starts the next game, unless one is going on."""
        games.start_game(
            pk, **read_input(serializers.StartGameSerializer, request), by=get_actor(request)
        )
        return match_response(pk)


class SitDownView(APIView):
    @extend_schema(request=None, responses=MatchSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """You follow the table yourself, so from now on overrides need your consent."""
        games.sit_down(pk, by=get_actor(request))
        return match_response(pk)
