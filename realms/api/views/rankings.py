from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView

from games.registry import get_game
from hall.api.base import read_input
from realms.api import serializers
from realms.models import Season
from realms.registry import get_realm
from realms.selectors.rankings import ranking_rows, season_table, win_loss_records


@extend_schema(parameters=[serializers.RealmQuerySerializer])
class RankingsView(ListAPIView[Any]):
    """List wins, losses, levels and ratings, in one realm or in all ranked realms."""

    serializer_class = serializers.OnlineStandingSerializer

    def get_queryset(self) -> Any:
        query = read_input(serializers.RealmQuerySerializer, self.request)
        self.game = get_game(query["game"])
        realm = get_realm(self.game, query["realm"]) if query["realm"] else None
        return win_loss_records(self.game, realm)

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return ranking_rows(self.game, super().paginate_queryset(queryset) or ())


class SeasonsView(ListAPIView[Any]):
    """List the weekly seasons that have a result, newest first."""

    serializer_class = serializers.SeasonSerializer
    queryset = Season.objects.all()


class SeasonTableView(ListAPIView[Any]):
    """List a season's current placings, or its final ones if it has closed."""

    serializer_class = serializers.PlacingSerializer

    def get_queryset(self) -> Any:
        return season_table(get_object_or_404(Season, pk=self.kwargs["pk"]))
