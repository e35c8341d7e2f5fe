from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.api import serializers as shapes
from cards.api.serializers import checked
from cards.selectors import formats, named_limits
from cards.services.formats import remove_format, save_format
from games.core.cards import PrintingKind
from games.core.game import AnyGame
from games.registry import all_games


def _described(game: AnyGame) -> dict[str, dict[str, Any]]:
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


class Formats(GenericAPIView[Any]):
    serializer_class = shapes.DeckFormatSerializer

    @extend_schema(
        parameters=[shapes.AnyGameQuery], responses=shapes.DeckFormatSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        asked = checked(shapes.AnyGameQuery, request.query_params).values() or all_games()
        every: Any = [format for game in asked for format in _described(game).values()]
        return self.get_paginated_response(self.paginate_queryset(every))

    @extend_schema(responses={201: shapes.DeckFormatSerializer})
    def post(self, request: Request) -> Response:
        asked = checked(shapes.DeckFormatSerializer, request.data)
        saved = save_format(**asked, by=get_actor(request))
        return Response(_described(asked["game"])[saved.key], status=201)


class OneFormat(APIView):
    @extend_schema(request=shapes.FormatRulesSerializer, responses=shapes.DeckFormatSerializer)
    def put(self, request: Request, game: AnyGame, key: str) -> Response:
        asked = checked(shapes.FormatRulesSerializer, request.data)
        save_format(game, key=key, **asked, by=get_actor(request))
        return Response(_described(game)[key])

    @extend_schema(responses={204: None})
    def delete(self, request: Request, game: AnyGame, key: str) -> Response:
        remove_format(game, key, by=get_actor(request))
        return Response(status=204)
