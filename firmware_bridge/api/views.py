"""The routes under `counter/` are for a bridge. The others are for people."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.parsers import JSONParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.addresses import client_address
from firmware_bridge import selectors
from firmware_bridge.api import serializers
from firmware_bridge.authentication import CounterAuthentication
from firmware_bridge.models import Counter, CounterReading
from firmware_bridge.panels import CounterPanel, build_panel
from firmware_bridge.services import controls, pairing, rounds
from firmware_bridge.services.ingest import Receipt, ingest
from firmware_bridge.totals import CHORDS, Totals
from hall.api.base import Input, endpoint, read_input

PANEL = serializers.CounterPanelSerializer


def _panel(request: Request, **lookup: int) -> CounterPanel:
    return build_panel(get_actor(request), selectors.get_counter_match(**lookup))


class RedeemCodeView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @endpoint(serializers.CounterCodeSerializer, returns=serializers.PairedCounterSerializer)
    def post(self, request: Request, data: Input) -> dict[str, Any]:
        """Trade the short code that the table shows for a counter's token."""
        counter, token = pairing.redeem_code(data["code"], address=client_address(request))
        return {"counter": counter, "token": token}


class IngestView(APIView):
    authentication_classes = (CounterAuthentication,)
    # The hall's own parser would refuse a whole batch for one garbled line.
    parser_classes = (JSONParser,)
    permission_classes = (AllowAny,)

    @endpoint(serializers.BatchSerializer, returns=serializers.ReceiptSerializer)
    def post(self, request: Request, data: Input) -> Receipt:
        """Send a counter's lines. With no lines, only ask for new totals for the board."""
        sent = [(each["key"], each["line"]) for each in data["readings"]]
        assert isinstance(request.auth, Counter)
        return ingest(request.auth, sent, connected=data["connected"])


class MatchCountersView(APIView):
    @endpoint(returns=PANEL)
    def get(self, request: Request, match_id: int) -> CounterPanel:
        """Compare each team's counter with the record, and list the presses that are due."""
        return _panel(request, pk=match_id)

    @endpoint(
        serializers.PairCounterSerializer, returns=serializers.NewCounterSerializer, status=201
    )
    def post(self, request: Request, data: Input, match_id: int) -> Counter:
        """Pair a counter to a team, in place of any that it has."""
        kind = Counter.Kind.SCREEN if data["on_screen"] else Counter.Kind.BRIDGE
        return pairing.pair_counter(match_id, data["side"], kind, by=get_actor(request))


class TotalsView(APIView):
    @endpoint(serializers.RoundTotalsSerializer, returns=PANEL)
    def post(self, request: Request, data: Input, match_id: int, side: int) -> CounterPanel:
        """Enter a team's totals for its next round, in a game with no cards recorded."""
        rounds.type_totals(match_id, side, **data, by=get_actor(request))
        return _panel(request, pk=match_id)

    @endpoint(serializers.TakeBackSerializer, returns=PANEL)
    def delete(self, request: Request, data: Input, match_id: int, side: int) -> CounterPanel:
        """Take back totals that still wait for the other team's."""
        rounds.take_back_totals(match_id, side, **data, by=get_actor(request))
        return _panel(request, pk=match_id)


class CounterView(APIView):
    @endpoint(returns=serializers.CounterSerializer)
    def get(self, request: Request, counter_id: int) -> Counter:
        return get_object_or_404(Counter, pk=counter_id)

    @endpoint()
    def delete(self, request: Request, counter_id: int) -> None:
        """Unpair the counter and revoke its token. Its readings are kept."""
        pairing.revoke_counter(counter_id, by=get_actor(request))


class ReadingsView(generics.ListAPIView[CounterReading]):
    """List the counter's lines, in the order that it sent them."""

    serializer_class = serializers.ReadingSerializer
    queryset = CounterReading.objects.none()

    def get_queryset(self) -> QuerySet[CounterReading]:
        return get_object_or_404(Counter, pk=self.kwargs["counter_id"]).readings.all()


class PressView(APIView):
    @endpoint(serializers.CounterPressSerializer, returns=PANEL)
    def post(self, request: Request, data: Input, counter_id: int) -> CounterPanel:
        """Press the on-screen counter."""
        controls.press(counter_id, CHORDS[data["chord"]], key=data["key"], by=get_actor(request))
        return _panel(request, counters=counter_id)


class SetCounterView(APIView):
    @endpoint(serializers.CounterTotalsSerializer, returns=PANEL)
    def post(self, request: Request, data: Input, counter_id: int) -> CounterPanel:
        """Give the counter new totals. The record stays as it is."""
        controls.set_counter(counter_id, Totals(**data), by=get_actor(request))
        return _panel(request, counters=counter_id)


class ResolveDifferenceView(APIView):
    @extend_schema(request=serializers.WhichStandsSerializer, responses={200: PANEL, 202: PANEL})
    def post(self, request: Request, counter_id: int) -> Response:
        """Choose between the counter's totals and the record's. 202: the other team is asked."""
        data = read_input(serializers.WhichStandsSerializer, request)
        reading, by, asked = data["reading"], get_actor(request), False
        if data["stands"] == "counter":
            asked = controls.adjust_record(counter_id, reading=reading, by=by)
        else:
            controls.reset_to_record(counter_id, reading=reading, by=by)
        return Response(PANEL(_panel(request, counters=counter_id)).data, 202 if asked else 200)


class ReadingRoundView(APIView):
    @endpoint(serializers.RoundTotalsSerializer, returns=PANEL)
    def post(self, request: Request, data: Input, reading_id: int) -> CounterPanel:
        """Answer a team's `question`: the reading did end a round, with these totals."""
        rounds.confirm_round(reading_id, **data, by=get_actor(request))
        return _panel(request, counters__readings=reading_id)

    @endpoint(returns=PANEL)
    def delete(self, request: Request, reading_id: int) -> CounterPanel:
        """Answer a team's `question`: the reading ended no new round."""
        rounds.dismiss_claim(reading_id, by=get_actor(request))
        return _panel(request, counters__readings=reading_id)
