"""Searching cards, reading one, and ruling on it."""

from typing import Any

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.api import serializers as shapes
from cards.api.serializers import checked
from cards.histories import history_of
from cards.importing.rows import read_card
from cards.models import Card, Ruling
from cards.rulebook import missing_facts
from cards.search import search
from cards.selectors import visible_sets
from cards.services.editing import ensure_columns
from cards.services.rulings import add_ruling, remove_ruling
from cards.words import words_for
from games.core.schema import BadCard


class Cards(GenericAPIView[Any]):
    serializer_class = shapes.CardSerializer

    @extend_schema(
        operation_id="cards_list",
        parameters=[shapes.SearchQuery],
        responses=shapes.CardSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The released cards that match `q`. A bad query's refusal has `start` and `end`."""
        asked = checked(shapes.SearchQuery, request.query_params)
        game = asked["game"]
        found: Any = search(game, asked["q"], asked["order"])
        cards = [
            shapes.card_data(game, entry.id, entry.card, entry.image, entry.printings)
            for entry in self.paginate_queryset(found) or ()
        ]
        return self.get_paginated_response(shapes.CardSerializer(cards, many=True).data)


class OneCard(APIView):
    @extend_schema(responses=shapes.CardHistorySerializer)
    def get(self, request: Request, pk: int) -> Response:
        history = history_of(get_object_or_404(Card, pk=pk))
        return Response(shapes.CardHistorySerializer(shapes.history_data(history)).data)


class Understanding(APIView):
    @extend_schema(request=shapes.SketchSerializer, responses=shapes.UnderstandingSerializer)
    def post(self, request: Request) -> Response:
        """How a card would be understood. Nothing is stored."""
        asked = checked(shapes.SketchSerializer, request.data)
        game = asked["game"]
        sets = visible_sets(get_actor(request)).filter(game=game.key)
        card_set = get_object_or_404(sets, pk=asked["set"]) if "set" in asked else None
        ensure_columns(game, asked["cells"])
        facts = missing_facts(game, asked["cells"])
        try:
            card, _ = read_card(game.schema, asked["cells"] | facts)
        except BadCard as error:
            raise ValidationError(dict(error.problems)) from error
        words = words_for(game, card_set).after([card])
        card = words.read(card)
        data = shapes.wording(game, card) | shapes.explained(game, card, words)
        return Response(shapes.UnderstandingSerializer(data | {"from_rulebook": facts}).data)


class Rulings(APIView):
    @extend_schema(request=shapes.RulingSerializer, responses={201: shapes.RulingSerializer})
    def post(self, request: Request, pk: int) -> Response:
        asked = checked(shapes.RulingSerializer, request.data)
        ruling = add_ruling(get_object_or_404(Card, pk=pk), **asked, by=get_actor(request))
        return Response(shapes.RulingSerializer(ruling).data, status=201)


class OneRuling(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        remove_ruling(get_object_or_404(Ruling, pk=pk), by=get_actor(request))
        return Response(status=204)
