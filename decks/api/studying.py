"""The actions that only read a deck."""

import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from decks import downloads
from decks.access import Shown, show, show_linked
from decks.api import requests, responses
from decks.drawing import Odds, sample_hand
from decks.lists.changes import differences
from decks.lists.writing import WRITERS
from decks.odds import Shuffle
from decks.overview import Overview
from files.names import did_you_mean, normalize_name, similar_names


class Studying(viewsets.GenericViewSet[Any]):
    def asked(self, ref: str, options: type[requests.WhichList]) -> tuple[Shown, dict[str, Any]]:
        chosen = options.read(self.request.query_params)
        return show(ref, chosen["version"], by=get_actor(self.request)), chosen

    @extend_schema(parameters=[requests.Comparison], responses=responses.DeckComparison)
    @action(detail=True)
    def compare(self, request: Request, ref: str) -> Response:
        """What differs, with the other list as `before` and this one as `after`."""
        shown, chosen = self.asked(ref, requests.Comparison)
        other = show_linked(chosen["other"], by=get_actor(request))
        found = {"differences": differences(other.lines, shown.lines)}
        return Response(responses.DeckComparison(found).data)

    @extend_schema(parameters=[requests.HandOptions], responses=responses.DeckHand)
    @action(detail=True)
    def hand(self, request: Request, ref: str) -> Response:
        """A sample hand. The same seed deals it again."""
        shown, chosen = self.asked(ref, requests.HandOptions)
        overview = Overview.of(shown.deck, shown.lines)
        if chosen["mulligans"] > (allowed := overview.rules.mulligans):
            raise ValidationError({"mulligans": f"{shown.game.name} allows {allowed}."})
        shuffle = Shuffle(chosen.get("seed", secrets.randbelow(2**31)), chosen["mulligans"])
        dealt = sample_hand(overview, shuffle, chosen["turn"], second=chosen["second"])
        opening, draws = ([row.name for row in rows] for rows in (dealt.opening, dealt.draws))
        return Response({"seed": shuffle.seed, "opening": opening, "draws": draws})

    @extend_schema(parameters=[requests.OddsOptions], responses=responses.DeckOdds)
    @action(detail=True)
    def odds(self, request: Request, ref: str) -> Response:
        """The exact odds of having drawn some cards by a turn. Turn 0 is the opening hand."""
        shown, chosen = self.asked(ref, requests.OddsOptions)
        overview = Overview.of(shown.deck, shown.lines)
        held = {row.key: row.name for row in overview.drawn}
        for name in chosen["card"]:
            if normalize_name(name) not in held:
                hint = did_you_mean(similar_names(name, held.values()))
                raise ValidationError({"card": f'The deck has no "{name}" to draw.{hint}'})
        keys = set(map(normalize_name, chosen["card"]))
        odds = Odds(overview, chosen["at_least"], chosen["second"], chosen["mulligan"])
        exact = odds.by_turn(keys, chosen["turn"])
        return Response(
            {"copies": odds.copies(keys), "chance": float(exact), "fraction": str(exact)}
        )

    @extend_schema(
        parameters=[requests.ExportOptions], responses={(200, "*/*"): OpenApiTypes.BINARY}
    )
    @action(detail=True)
    def export(self, request: Request, ref: str) -> HttpResponse:
        """The list as a file, or a registration sheet or proxies as PDF."""
        shown, chosen = self.asked(ref, requests.ExportOptions)
        if chosen["kind"] in WRITERS:
            return downloads.list_file(shown, chosen["kind"])
        limit_slow_request(request)
        if chosen["kind"] == "proxies":
            return downloads.proxies_file(shown, chosen["paper"])
        return downloads.registration_file(shown, chosen["paper"])
