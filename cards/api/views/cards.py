"""Searching and reading cards, and adding rulings."""

from typing import Any

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.api.serializers.cards import (
    CardHistorySerializer,
    CardSearchSerializer,
    CardSerializer,
    RulingSerializer,
    SketchSerializer,
    UnderstandingSerializer,
    card_data,
    explanation_data,
    history_data,
    wording_data,
)
from cards.histories import history_of
from cards.importing.rows import read_card
from cards.models import Card, Ruling
from cards.rulebook import rulebook_cells_for
from cards.search import search
from cards.selectors import visible_sets
from cards.services.editing import ensure_columns
from cards.services.rulings import add_ruling, remove_ruling
from cards.vocabulary import cached_vocabulary
from games.core.schema import BadCard
from hall.api.base import read_input


class CardSearchView(GenericAPIView[Any]):
    serializer_class = CardSerializer

    @extend_schema(
        operation_id="cards_list",
        parameters=[CardSearchSerializer],
        responses=CardSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the released cards that match `q`. A bad query's refusal has `start` and `end`."""
        values = read_input(CardSearchSerializer, request)
        game = values["game"]
        found: Any = search(game, values["q"], values["order"])
        cards = [
            card_data(game, entry.id, entry.card, entry.image, entry.printings)
            for entry in self.paginate_queryset(found) or ()
        ]
        return self.get_paginated_response(CardSerializer(cards, many=True).data)


class CardView(APIView):
    @extend_schema(responses=CardHistorySerializer)
    def get(self, request: Request, pk: int) -> Response:
        history = history_of(get_object_or_404(Card, pk=pk))
        return Response(CardHistorySerializer(history_data(history)).data)


class CardPreviewView(APIView):
    @extend_schema(request=SketchSerializer, responses=UnderstandingSerializer)
    def post(self, request: Request) -> Response:
        """Show how a card would be understood. Nothing is stored."""
        values = read_input(SketchSerializer, request)
        game = values["game"]
        sets = visible_sets(get_actor(request)).filter(game=game.key)
        card_set = get_object_or_404(sets, pk=values["set"]) if "set" in values else None
        ensure_columns(game, values["cells"])
        facts = rulebook_cells_for(game, values["cells"])
        try:
            card, _ = read_card(game.schema, values["cells"] | facts)
        except BadCard as error:
            raise ValidationError(dict(error.problems)) from error
        words = cached_vocabulary(game, card_set).after([card])
        card = words.read(card)
        data = wording_data(game, card) | explanation_data(game, card, words)
        return Response(UnderstandingSerializer(data | {"from_rulebook": facts}).data)


class RulingsView(APIView):
    @extend_schema(request=RulingSerializer, responses={201: RulingSerializer})
    def post(self, request: Request, pk: int) -> Response:
        values = read_input(RulingSerializer, request)
        ruling = add_ruling(get_object_or_404(Card, pk=pk), **values, by=get_actor(request))
        return Response(RulingSerializer(ruling).data, status=201)


class RulingView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        remove_ruling(get_object_or_404(Ruling, pk=pk), by=get_actor(request))
        return Response(status=204)
