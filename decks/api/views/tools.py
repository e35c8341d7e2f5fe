import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from decks import downloads
from decks.access import get_linked_deck, get_visible_deck
from decks.api import serializers
from decks.api.views.decks import takes_ref
from decks.hands import DrawOdds, sample_hand
from decks.lists.changes import differences
from decks.lists.writing import WRITERS
from decks.odds import Shuffle
from decks.overview import DeckOverview
from files.names import did_you_mean, normalize_name, similar_names
from hall.api.base import Input, endpoint, read_input


@takes_ref
class DeckCompareView(APIView):
    @endpoint(serializers.CompareQuerySerializer, returns=serializers.DeckComparisonSerializer)
    def get(self, request: Request, data: Input, ref: str) -> dict[str, Any]:
        """List the differences, with the other list as `before` and this one as `after`."""
        visible = get_visible_deck(ref, data["version"], by=get_actor(request))
        other = get_linked_deck(data["other"], by=get_actor(request))
        return {"differences": differences(other.lines, visible.lines)}


@takes_ref
class DeckHandView(APIView):
    @endpoint(serializers.HandQuerySerializer, returns=serializers.DeckHandSerializer)
    def get(self, request: Request, data: Input, ref: str) -> dict[str, Any]:
        """Deal a sample hand. The same seed deals the same hand."""
        visible = get_visible_deck(ref, data["version"], by=get_actor(request))
        overview = DeckOverview.of(visible.deck, visible.lines)
        if data["mulligans"] > (allowed := overview.rules.mulligans):
            raise ValidationError({"mulligans": f"{visible.game.name} allows {allowed}."})
        shuffle = Shuffle(data.get("seed", secrets.randbelow(2**31)), data["mulligans"])
        dealt = sample_hand(overview, shuffle, data["turn"], second=data["second"])
        opening, draws = ([row.name for row in rows] for rows in (dealt.opening, dealt.draws))
        return {"seed": shuffle.seed, "opening": opening, "draws": draws}


@takes_ref
class DeckOddsView(APIView):
    @endpoint(serializers.OddsQuerySerializer, returns=serializers.DeckOddsSerializer)
    def get(self, request: Request, data: Input, ref: str) -> dict[str, Any]:
        """Return the exact odds of drawing some cards by a turn. Turn 0 is the opening hand."""
        visible = get_visible_deck(ref, data["version"], by=get_actor(request))
        overview = DeckOverview.of(visible.deck, visible.lines)
        held = {row.key: row.name for row in overview.drawn}
        for name in data["card"]:
            if normalize_name(name) not in held:
                hint = did_you_mean(similar_names(name, held.values()))
                raise ValidationError({"card": f'The deck has no "{name}" to draw.{hint}'})
        keys = set(map(normalize_name, data["card"]))
        odds = DrawOdds(overview, data["at_least"], data["second"], data["mulligan"])
        exact = odds.by_turn(keys, data["turn"])
        return {"copies": odds.copies(keys), "chance": float(exact), "fraction": str(exact)}


@takes_ref
class DeckExportView(APIView):
    @extend_schema(
        parameters=[serializers.DeckExportQuerySerializer],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, ref: str) -> HttpResponse:
        """Download the list as a file, or a registration sheet or proxies as a PDF."""
        data = read_input(serializers.DeckExportQuerySerializer, request)
        visible = get_visible_deck(ref, data["version"], by=get_actor(request))
        if data["kind"] in WRITERS:
            return downloads.list_file(visible, data["kind"])
        limit_slow_request(request)
        if data["kind"] == "proxies":
            return downloads.proxies_file(visible, data["paper"])
        return downloads.registration_file(visible, data["paper"])
