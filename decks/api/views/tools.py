import secrets

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from decks import downloads
from decks.access import get_linked_deck
from decks.api import serializers
from decks.api.views.decks import read_deck_query, takes_ref
from decks.hands import DrawOdds, sample_hand
from decks.lists.changes import differences
from decks.lists.writing import WRITERS
from decks.odds import Shuffle
from decks.overview import DeckOverview
from files.names import did_you_mean, normalize_name, similar_names


@takes_ref
class DeckCompareView(APIView):
    @extend_schema(
        parameters=[serializers.CompareQuerySerializer],
        responses=serializers.DeckComparisonSerializer,
    )
    def get(self, request: Request, ref: str) -> Response:
        """List the differences, with the other list as `before` and this one as `after`."""
        visible, values = read_deck_query(request, ref, serializers.CompareQuerySerializer)
        other = get_linked_deck(values["other"], by=get_actor(request))
        found = {"differences": differences(other.lines, visible.lines)}
        return Response(serializers.DeckComparisonSerializer(found).data)


@takes_ref
class DeckHandView(APIView):
    @extend_schema(
        parameters=[serializers.HandQuerySerializer], responses=serializers.DeckHandSerializer
    )
    def get(self, request: Request, ref: str) -> Response:
        """Deal a sample hand. The same seed deals the same hand."""
        visible, values = read_deck_query(request, ref, serializers.HandQuerySerializer)
        overview = DeckOverview.of(visible.deck, visible.lines)
        if values["mulligans"] > (allowed := overview.rules.mulligans):
            raise ValidationError({"mulligans": f"{visible.game.name} allows {allowed}."})
        shuffle = Shuffle(values.get("seed", secrets.randbelow(2**31)), values["mulligans"])
        dealt = sample_hand(overview, shuffle, values["turn"], second=values["second"])
        opening, draws = ([row.name for row in rows] for rows in (dealt.opening, dealt.draws))
        return Response({"seed": shuffle.seed, "opening": opening, "draws": draws})


@takes_ref
class DeckOddsView(APIView):
    @extend_schema(
        parameters=[serializers.OddsQuerySerializer], responses=serializers.DeckOddsSerializer
    )
    def get(self, request: Request, ref: str) -> Response:
        """Return the exact odds of drawing some cards by a turn. Turn 0 is the opening hand."""
        visible, values = read_deck_query(request, ref, serializers.OddsQuerySerializer)
        overview = DeckOverview.of(visible.deck, visible.lines)
        held = {row.key: row.name for row in overview.drawn}
        for name in values["card"]:
            if normalize_name(name) not in held:
                hint = did_you_mean(similar_names(name, held.values()))
                raise ValidationError({"card": f'The deck has no "{name}" to draw.{hint}'})
        keys = set(map(normalize_name, values["card"]))
        odds = DrawOdds(overview, values["at_least"], values["second"], values["mulligan"])
        exact = odds.by_turn(keys, values["turn"])
        return Response(
            {"copies": odds.copies(keys), "chance": float(exact), "fraction": str(exact)}
        )


@takes_ref
class DeckExportView(APIView):
    @extend_schema(
        parameters=[serializers.DeckExportQuerySerializer],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, ref: str) -> HttpResponse:
        """Download the list as a file, or a registration sheet or proxies as a PDF."""
        visible, values = read_deck_query(request, ref, serializers.DeckExportQuerySerializer)
        if values["kind"] in WRITERS:
            return downloads.list_file(visible, values["kind"])
        limit_slow_request(request)
        if values["kind"] == "proxies":
            return downloads.proxies_file(visible, values["paper"])
        return downloads.registration_file(visible, values["paper"])
