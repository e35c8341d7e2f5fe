"""The routes under `counter/` are for a bridge. The others are for people."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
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
from firmware_bridge.panels import build_panel
from firmware_bridge.services import controls, pairing, rounds
from firmware_bridge.services.ingest import ingest
from firmware_bridge.totals import CHORDS, Totals
from hall.api.base import read_input

PANEL = serializers.CounterPanelSerializer


def _panel_response(request: Request, **lookup: int) -> Response:
    return Response(
        PANEL(build_panel(get_actor(request), selectors.get_counter_match(**lookup))).data
    )


class RedeemCodeView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(
        request=serializers.CounterCodeSerializer, responses=serializers.PairedCounterSerializer
    )
    def post(self, request: Request) -> Response:
        """Trades the short code that the table shows for a counter's token."""
        code = read_input(serializers.CounterCodeSerializer, request)["code"]
        counter, token = pairing.redeem_code(code, address=client_address(request))
        return Response(
            serializers.PairedCounterSerializer({"counter": counter, "token": token}).data
        )


class IngestView(APIView):
    authentication_classes = (CounterAuthentication,)
    # The hall's own parser would refuse a whole batch for one garbled line.
    parser_classes = (JSONParser,)
    permission_classes = (AllowAny,)

    @extend_schema(request=serializers.BatchSerializer, responses=serializers.ReceiptSerializer)
    def post(self, request: Request) -> Response:
        """Takes a counter's lines. With none, it only asks whether the board is to be set."""
        batch = read_input(serializers.BatchSerializer, request)
        sent = [(each["key"], each["line"]) for each in batch["readings"]]
        assert isinstance(request.auth, Counter)
        receipt = ingest(request.auth, sent, connected=batch["connected"])
        return Response(serializers.ReceiptSerializer(receipt).data)


class MatchCountersView(APIView):
    @extend_schema(responses=PANEL)
    def get(self, request: Request, match_id: int) -> Response:
        """Each team's counter against the record, with the presses that are due."""
        return _panel_response(request, pk=match_id)

    @extend_schema(
        request=serializers.PairCounterSerializer, responses={201: serializers.NewCounterSerializer}
    )
    def post(self, request: Request, match_id: int) -> Response:
        """Pairs a counter to a team, in place of any that it has."""
        data = read_input(serializers.PairCounterSerializer, request)
        kind = Counter.Kind.SCREEN if data["on_screen"] else Counter.Kind.BRIDGE
        counter = pairing.pair_counter(match_id, data["side"], kind, by=get_actor(request))
        return Response(serializers.NewCounterSerializer(counter).data, status.HTTP_201_CREATED)


class TotalsView(APIView):
    @extend_schema(request=serializers.RoundTotalsSerializer, responses=PANEL)
    def post(self, request: Request, match_id: int, side: int) -> Response:
        """A team's totals for its next round, in a game with no cards recorded."""
        data = read_input(serializers.RoundTotalsSerializer, request)
        rounds.type_totals(match_id, side, **data, by=get_actor(request))
        return _panel_response(request, pk=match_id)

    @extend_schema(parameters=[serializers.TakeBackSerializer], responses={200: PANEL})
    def delete(self, request: Request, match_id: int, side: int) -> Response:
        """Takes back totals that still wait for the other team's."""
        data = read_input(serializers.TakeBackSerializer, request)
        rounds.take_back_totals(match_id, side, **data, by=get_actor(request))
        return _panel_response(request, pk=match_id)


class CounterView(APIView):
    @extend_schema(responses=serializers.CounterSerializer)
    def get(self, request: Request, counter_id: int) -> Response:
        return Response(
            serializers.CounterSerializer(get_object_or_404(Counter, pk=counter_id)).data
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, counter_id: int) -> Response:
        """Unpairs the counter and revokes its token. Its readings are kept."""
        pairing.revoke_counter(counter_id, by=get_actor(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ReadingsView(generics.ListAPIView[CounterReading]):
    """Every line that the counter sent, in its own order."""

    serializer_class = serializers.ReadingSerializer
    queryset = CounterReading.objects.none()

    def get_queryset(self) -> QuerySet[CounterReading]:
        return get_object_or_404(Counter, pk=self.kwargs["counter_id"]).readings.all()


class PressView(APIView):
    @extend_schema(request=serializers.CounterPressSerializer, responses=PANEL)
    def post(self, request: Request, counter_id: int) -> Response:
        """Presses the on-screen counter."""
        data = read_input(serializers.CounterPressSerializer, request)
        controls.press(counter_id, CHORDS[data["chord"]], key=data["key"], by=get_actor(request))
        return _panel_response(request, counters=counter_id)


class SetCounterView(APIView):
    @extend_schema(request=serializers.CounterTotalsSerializer, responses=PANEL)
    def post(self, request: Request, counter_id: int) -> Response:
        """Gives the counter new totals. The record stays as it is."""
        totals = Totals(**read_input(serializers.CounterTotalsSerializer, request))
        controls.set_counter(counter_id, totals, by=get_actor(request))
        return _panel_response(request, counters=counter_id)


class ResolveDifferenceView(APIView):
    @extend_schema(request=serializers.WhichStandsSerializer, responses={200: PANEL, 202: PANEL})
    def post(self, request: Request, counter_id: int) -> Response:
        """Chooses between the counter's totals and the record's. 202: the other team is asked."""
        data = read_input(serializers.WhichStandsSerializer, request)
        reading, by, asked = data["reading"], get_actor(request), False
        if data["stands"] == "counter":
            asked = controls.adjust_record(counter_id, reading=reading, by=by)
        else:
            controls.reset_to_record(counter_id, reading=reading, by=by)
        response = _panel_response(request, counters=counter_id)
        response.status_code = status.HTTP_202_ACCEPTED if asked else status.HTTP_200_OK
        return response


class ReadingRoundView(APIView):
    @extend_schema(request=serializers.RoundTotalsSerializer, responses=PANEL)
    def post(self, request: Request, reading_id: int) -> Response:
        """Answers a team's `question`: the reading did end a round, with these totals."""
        data = read_input(serializers.RoundTotalsSerializer, request)
        rounds.confirm_round(reading_id, **data, by=get_actor(request))
        return _panel_response(request, counters__readings=reading_id)

    @extend_schema(responses={200: PANEL})
    def delete(self, request: Request, reading_id: int) -> Response:
        """Answers a team's `question`: the reading ended no new round."""
        rounds.dismiss_claim(reading_id, by=get_actor(request))
        return _panel_response(request, counters__readings=reading_id)
