from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.api.serializers.cards import GameFilterSerializer
from cards.api.serializers.sets import DeckFormatSerializer, FormatRulesSerializer
from cards.selectors import formats, named_limits
from cards.services.formats import remove_format, save_format
from games.core.cards import PrintingKind
from games.core.game import AnyGame
from games.registry import all_games
from hall.api.base import read_input


def _formats_data(game: AnyGame) -> dict[str, dict[str, Any]]:
    offered = formats(game)
    limits = named_limits(game, offered)
    return {
        format.key: {
            "game": game.key,
            "key": format.key,
            "name": format.name,
            "kinds": [kind for kind in PrintingKind if kind in format.kinds],
            "sets": None if format.sets is None else sorted(format.sets),
            "limits": {card.name: copies for card, copies in limits[format.key]},
            "promos_in_total": format.promos_in_total,
        }
        for format in offered
    }


class FormatsView(GenericAPIView[Any]):
    serializer_class = DeckFormatSerializer

    @extend_schema(parameters=[GameFilterSerializer], responses=DeckFormatSerializer(many=True))
    def get(self, request: Request) -> Response:
        values = read_input(GameFilterSerializer, request).values() or all_games()
        every: Any = [format for game in values for format in _formats_data(game).values()]
        return self.get_paginated_response(self.paginate_queryset(every))

    @extend_schema(responses={201: DeckFormatSerializer})
    def post(self, request: Request) -> Response:
        values = read_input(DeckFormatSerializer, request)
        saved = save_format(**values, by=get_actor(request))
        return Response(_formats_data(values["game"])[saved.key], status=201)


class FormatView(APIView):
    @extend_schema(request=FormatRulesSerializer, responses=DeckFormatSerializer)
    def put(self, request: Request, game: AnyGame, key: str) -> Response:
        values = read_input(FormatRulesSerializer, request)
        save_format(game, key=key, **values, by=get_actor(request))
        return Response(_formats_data(game)[key])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, game: AnyGame, key: str) -> Response:
        remove_format(game, key, by=get_actor(request))
        return Response(status=204)
