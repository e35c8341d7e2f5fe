"""The figures about many events. They are open to everyone."""

from typing import Any

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.negotiation import DefaultContentNegotiation

from games.registry import get_game
from hall.api.base import Input, SerializerClass, read_input
from metagame.api import serializers
from metagame.forms import ScopeForm
from metagame.models import Archetype
from metagame.selectors import archetypes, cards, lists
from metagame.selectors.scope import Scope
from metagame.selectors.trends import trends


class _OwnFormat(DefaultContentNegotiation):
    """Leaves `?format=` to the view, where it is a game's format."""

    def filter_renderers(self, renderers: Any, format: str) -> Any:
        return renderers


class _ReportView(ListAPIView[Any]):
    content_negotiation_class = _OwnFormat

    def read(self, takes: SerializerClass) -> tuple[Scope, Input]:
        query = read_input(takes, self.request)
        # Every other route takes `?format=json`.
        given = query | {"format": ""} if query["format"] == "json" else query
        form = ScopeForm(get_game(query["game"]), given)
        if not form.is_valid():
            raise ValidationError(form.errors.as_data())
        return form.scope, query

    def read_with_archetype(self) -> tuple[Scope, Archetype | None]:
        scope, query = self.read(serializers.ArchetypeScopeSerializer)
        public = archetypes.public_archetypes().filter(game=scope.game.key)
        return scope, query["archetype"] and get_object_or_404(public, pk=query["archetype"])


@extend_schema(parameters=[serializers.ScopeSerializer])
class MetagameView(_ReportView):
    """List the archetypes that were played, the most played first."""

    serializer_class = serializers.ArchetypeShareSerializer

    def get_queryset(self) -> Any:
        return archetypes.archetype_rows(self.read(serializers.ScopeSerializer)[0])


@extend_schema(parameters=[serializers.ArchetypeScopeSerializer])
class MatchupsView(_ReportView):
    """List the archetypes that have met, with a row each way."""

    serializer_class = serializers.MatchupSerializer

    def get_queryset(self) -> Any:
        return archetypes.matchups(*self.read_with_archetype())


@extend_schema(parameters=[serializers.ArchetypeScopeSerializer])
class TrendsView(_ReportView):
    """List each archetype's share and record in each period that it was played in."""

    serializer_class = serializers.TrendPointSerializer

    def get_queryset(self) -> Any:
        scope, one = self.read_with_archetype()
        wanted = [one] if one else [row.archetype for row in archetypes.archetype_rows(scope)]
        return [point for points in trends(scope, wanted) for point in points if point.entries]


@extend_schema(parameters=[serializers.CardScopeSerializer])
class PlayedCardsView(_ReportView):
    """List the cards of public main decks, the most played first."""

    serializer_class = serializers.MetagameCardSerializer

    def get_queryset(self) -> Any:
        scope, query = self.read(serializers.CardScopeSerializer)
        return cards.card_rows(scope, query["card"])


@extend_schema(parameters=[serializers.ArchetypeScopeSerializer])
class WinningListsView(_ReportView):
    """List the public lists that did best, the latest event first."""

    serializer_class = serializers.PublicListSerializer

    def get_queryset(self) -> Any:
        return lists.winning_plays(*self.read_with_archetype())

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return lists.public_lists(super().paginate_queryset(queryset) or ())
