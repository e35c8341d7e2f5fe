from functools import partial

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.registry import get_game
from matches.api.serializers import read
from ratings.api import Listing
from realms.api import serializers as shapes
from realms.models import Season
from realms.selectors.rankings import records, season_table, standings
from realms.terms import get_realm


class Rankings(Listing):
    serializer_class = shapes.OnlineStandingSerializer

    @extend_schema(parameters=[shapes.RealmQuery], responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """Wins and losses in one realm, or in all the ranked ones, with levels and ratings."""
        asked = read(shapes.RealmQuery, request.query_params)
        game = get_game(asked["game"])
        realm = get_realm(game, asked["realm"]) if asked["realm"] else None
        return self.paged(records(game, realm), partial(standings, game))


class Seasons(Listing):
    serializer_class = shapes.SeasonSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """The weeks that have a result, the latest first."""
        return self.paged(Season.objects.all())


class SeasonTable(Listing):
    serializer_class = shapes.PlacingSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """As it stands, or as it closed."""
        return self.paged(season_table(get_object_or_404(Season, pk=pk)))
