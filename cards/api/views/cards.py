from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.api.serializers import cards as serializers
from cards.histories import history_of
from cards.models import Card, Ruling
from cards.rulebook import rulebook_cells_for
from cards.search.results import search
from cards.selectors import visible_sets
from cards.services.editing import read_cells
from cards.services.rulings import add_ruling, remove_ruling
from cards.vocabulary import cached_vocabulary
from hall.api.base import Input, endpoint, read_input


class CardSearchView(GenericAPIView[Any]):
    serializer_class = serializers.CardSerializer

    @extend_schema(
        operation_id="cards_list",
        parameters=[serializers.CardSearchSerializer],
        responses=serializers.CardSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the released cards that match `q`. A bad query's refusal has `start` and `end`."""
        values = read_input(serializers.CardSearchSerializer, request)
        game = values["game"]
        found: Any = search(game, values["q"], values["order"])
        page = self.paginate_queryset(found) or ()
        cards = [
            serializers.card_data(game, c.id, c.card, c.image, c.flavour, c.printings) for c in page
        ]
        return self.get_paginated_response(serializers.CardSerializer(cards, many=True).data)


class CardView(APIView):
    @endpoint(returns=serializers.CardHistorySerializer)
    def get(self, request: Request, pk: int) -> dict[str, Any]:
        return serializers.history_data(history_of(get_object_or_404(Card, pk=pk)))


class CardPreviewView(APIView):
    @endpoint(serializers.SketchSerializer, returns=serializers.UnderstandingSerializer)
    def post(self, request: Request, data: Input) -> dict[str, Any]:
        """Show how a card would be understood. Nothing is stored."""
        game = data["game"]
        sets = visible_sets(get_actor(request)).filter(game=game.key)
        card_set = get_object_or_404(sets, pk=data["set"]) if "set" in data else None
        card, _ = read_cells(game, data["cells"])
        facts = rulebook_cells_for(game, data["cells"])
        words = cached_vocabulary(game, card_set).after([card])
        card = words.read(card)
        explanation = serializers.explanation_data(game, card, words)
        return serializers.wording_data(game, card) | explanation | {"from_rulebook": facts}


class RulingsView(APIView):
    @endpoint(serializers.RulingSerializer, returns=serializers.RulingSerializer, status=201)
    def post(self, request: Request, data: Input, pk: int) -> Ruling:
        return add_ruling(get_object_or_404(Card, pk=pk), **data, by=get_actor(request))


class RulingView(APIView):
    @endpoint()
    def delete(self, request: Request, pk: int) -> None:
        remove_ruling(get_object_or_404(Ruling, pk=pk), by=get_actor(request))
