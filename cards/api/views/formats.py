from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.api.serializers.cards import GameFilterSerializer
from cards.api.serializers.sets import DeckFormatSerializer, FormatRulesSerializer
from cards.selectors import formats, named_limits
from cards.services.formats import remove_format, save_format
from games.core.cards import PrintingKind
from games.core.game import AnyGame
from games.registry import all_games
from hall.api.base import Input, endpoint, read_input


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


@extend_schema(methods=["GET"], parameters=[GameFilterSerializer])
class FormatsView(ListAPIView[Any]):
    serializer_class = DeckFormatSerializer

    def get_queryset(self) -> Any:
        games = read_input(GameFilterSerializer, self.request).values() or all_games()
        return [format for game in games for format in _formats_data(game).values()]

    @endpoint(DeckFormatSerializer, returns=DeckFormatSerializer, status=201)
    def post(self, request: Request, data: Input) -> dict[str, Any]:
        saved = save_format(**data, by=get_actor(request))
        return _formats_data(data["game"])[saved.key]


class FormatView(APIView):
    @endpoint(FormatRulesSerializer, returns=DeckFormatSerializer)
    def put(self, request: Request, data: Input, game: AnyGame, key: str) -> dict[str, Any]:
        save_format(game, key=key, **data, by=get_actor(request))
        return _formats_data(game)[key]

    @endpoint()
    def delete(self, request: Request, game: AnyGame, key: str) -> None:
        remove_format(game, key, by=get_actor(request))
