from functools import partial

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.registry import get_game
from hall.api.base import read_input
from ratings.api import Listing
from realms.api import serializers as shapes
from realms.models import Season
from realms.registry import get_realm
from realms.selectors.rankings import ranking_rows, season_table, win_loss_records


class RankingsView(Listing):
    serializer_class = shapes.OnlineStandingSerializer

    @extend_schema(parameters=[shapes.RealmQuerySerializer], responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """Wins and losses in one realm, or in all the ranked ones, with levels and ratings."""
        query = read_input(shapes.RealmQuerySerializer, request)
        game = get_game(query["game"])
        realm = get_realm(game, query["realm"]) if query["realm"] else None
        return self.paged(win_loss_records(game, realm), partial(ranking_rows, game))


class SeasonsView(Listing):
    serializer_class = shapes.SeasonSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """The weeks that have a result, the latest first."""
        return self.paged(Season.objects.all())


class SeasonTableView(Listing):
    serializer_class = shapes.PlacingSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, pk: int) -> Response:
        """As it stands, or as it closed."""
        return self.paged(season_table(get_object_or_404(Season, pk=pk)))
