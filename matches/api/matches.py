"""Matches and their results."""

from typing import Any

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actors import Actor, get_actor
from decks.models import DeckVersion
from games.registry import get_game
from matches import selectors
from matches.api import serializers as shapes
from matches.api.serializers import MatchSerializer, read
from matches.models import Match, MatchGame
from matches.scores import Score
from matches.services import casual, games, replays, results


class MatchView(GenericAPIView[Match]):
    serializer_class = MatchSerializer

    @property
    def actor(self) -> Actor:
        return get_actor(self.request)

    def get_queryset(self) -> QuerySet[Match]:
        light = MatchGame.objects.defer("setup", "snapshot")
        return selectors.matches().prefetch_related(Prefetch("games", light))

    def as_it_stands(self, pk: int, status: int = 200) -> Response:
        return Response(MatchSerializer(get_object_or_404(self.get_queryset(), pk=pk)).data, status)


class MatchList(MatchView):
    @extend_schema(parameters=[shapes.MatchFilterSerializer], responses=MatchSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The newest first."""
        asked, found = read(shapes.MatchFilterSerializer, request.query_params), self.get_queryset()
        if "game" in asked:
            found = found.filter(game=asked["game"])
        if "player" in asked:
            found = found.filter(seats__player=asked["player"])
        page = self.paginate_queryset(found)
        return self.get_paginated_response(MatchSerializer(page, many=True).data)

    @extend_schema(request=shapes.NewMatchSerializer, responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Starts a match outside any event, with you in the first seat."""
        given: dict[str, Any] = read(shapes.NewMatchSerializer, request.data)
        if "deck" in given:
            own = DeckVersion.objects.filter(deck__owner=self.actor.player)
            given["deck"] = get_object_or_404(own, latest_of=given["deck"])
        match = casual.start_casual_match(get_game(given.pop("game")), **given, by=self.actor)
        return self.as_it_stands(match.pk, 201)


class MatchDetail(MatchView):
    def get(self, request: Request, pk: int) -> Response:
        return self.as_it_stands(pk)


class MatchResult(MatchView):
    @extend_schema(request=shapes.MatchReportSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A player's report waits for another side. An official's stands, and corrects any."""
        given = read(shapes.MatchReportSerializer, request.data)
        score = Score(tuple(given.pop("wins")), given.pop("draws"), given.pop("forfeit"))
        results.report_result(pk, score, **given, by=self.actor)
        return self.as_it_stands(pk)

    def delete(self, request: Request, pk: int) -> Response:
        """Withdraws the result. For officials."""
        results.withdraw_result(pk, by=self.actor)
        return Response(status=204)


class Confirm(MatchView):
    @extend_schema(request=shapes.ShownResultSerializer)
    def post(self, request: Request, pk: int) -> Response:
        results.confirm_result(
            pk, **read(shapes.ShownResultSerializer, request.data), by=self.actor
        )
        return self.as_it_stands(pk)


class Dispute(MatchView):
    @extend_schema(request=shapes.ShownResultSerializer)
    def post(self, request: Request, pk: int) -> Response:
        results.dispute_result(
            pk, **read(shapes.ShownResultSerializer, request.data), by=self.actor
        )
        return self.as_it_stands(pk)


class RatingWish(MatchView):
    @extend_schema(request=shapes.RatingWishSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """A match outside any event is rated while every seat wishes it."""
        wish = read(shapes.RatingWishSerializer, request.data)["rated"]
        casual.agree_to_rating(pk, wish, by=self.actor)
        return self.as_it_stands(pk)


class ShowCards(MatchView):
    @extend_schema(request=shapes.ShowCardsSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Opens hidden cards in the replays, once the match is over."""
        given = read(shapes.ShowCardsSerializer, request.data)
        service = replays.show_all_cards if given["everyone"] else replays.show_own_cards
        service(pk, given["show"], by=self.actor)
        return self.as_it_stands(pk)


class Sideboard(MatchView):
    @extend_schema(request=shapes.SideboardingSerializer)
    def post(self, request: Request, pk: int) -> Response:
        games.use_sideboard(pk, **read(shapes.SideboardingSerializer, request.data), by=self.actor)
        return self.as_it_stands(pk)


class StartGame(MatchView):
    @extend_schema(request=shapes.StartGameSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Starts the next game, unless one is going on."""
        games.start_game(pk, **read(shapes.StartGameSerializer, request.data), by=self.actor)
        return self.as_it_stands(pk)


class SitDown(MatchView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """You follow the table yourself, so from now on overrides need your consent."""
        games.sit_down(pk, by=self.actor)
        return self.as_it_stands(pk)
