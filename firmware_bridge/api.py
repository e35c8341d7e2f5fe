"""Under `counter/`, what a bridge or a browser does for a board. The rest is for people."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.parsers import JSONParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.addresses import client_address
from firmware_bridge import selectors
from firmware_bridge import serializers as shapes
from firmware_bridge.authentication import CounterAuthentication
from firmware_bridge.models import Counter, CounterReading
from firmware_bridge.panels import panel_for
from firmware_bridge.services import controls, pairing, rounds
from firmware_bridge.services.ingest import ingest
from firmware_bridge.totals import CHORDS, Totals

PANEL = shapes.CounterPanelSerializer


def _given(shape: type[Serializer[Any]], data: Any) -> dict[str, Any]:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def _panel(request: Request, **lookup: int) -> Response:
    return Response(PANEL(panel_for(get_actor(request), selectors.counted_match(**lookup))).data)


class RedeemView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(request=shapes.CounterCodeSerializer, responses=shapes.PairedCounterSerializer)
    def post(self, request: Request) -> Response:
        """Trades the short code that the table shows for a counter's token."""
        code = _given(shapes.CounterCodeSerializer, request.data)["code"]
        counter, token = pairing.redeem_code(code, address=client_address(request))
        return Response(shapes.PairedCounterSerializer({"counter": counter, "token": token}).data)


class IngestView(APIView):
    authentication_classes = (CounterAuthentication,)
    # The hall's own parser would refuse a whole batch for one garbled line.
    parser_classes = (JSONParser,)
    permission_classes = (AllowAny,)

    @extend_schema(request=shapes.BatchSerializer, responses=shapes.ReceiptSerializer)
    def post(self, request: Request) -> Response:
        """Takes a counter's lines. With none, it only asks whether the board is to be set."""
        batch = _given(shapes.BatchSerializer, request.data)
        sent = [(each["key"], each["line"]) for each in batch["readings"]]
        assert isinstance(request.auth, Counter)
        receipt = ingest(request.auth, sent, connected=batch["connected"])
        return Response(shapes.ReceiptSerializer(receipt).data)


class MatchCountersView(APIView):
    @extend_schema(responses=PANEL)
    def get(self, request: Request, match_id: int) -> Response:
        """Each team's counter against the record, with the presses that are due."""
        return _panel(request, pk=match_id)

    @extend_schema(
        request=shapes.PairCounterSerializer, responses={201: shapes.NewCounterSerializer}
    )
    def post(self, request: Request, match_id: int) -> Response:
        """Pairs a counter to a team, in place of any that it has."""
        given = _given(shapes.PairCounterSerializer, request.data)
        kind = Counter.Kind.SCREEN if given["on_screen"] else Counter.Kind.BRIDGE
        counter = pairing.pair_counter(match_id, given["side"], kind, by=get_actor(request))
        return Response(shapes.NewCounterSerializer(counter).data, status.HTTP_201_CREATED)


class TotalsView(APIView):
    @extend_schema(request=shapes.RoundTotalsSerializer, responses=PANEL)
    def post(self, request: Request, match_id: int, side: int) -> Response:
        """A team's totals for its next round, in a game with no cards recorded."""
        given = _given(shapes.RoundTotalsSerializer, request.data)
        rounds.type_totals(match_id, side, **given, by=get_actor(request))
        return _panel(request, pk=match_id)

    @extend_schema(parameters=[shapes.TakeBackSerializer], responses={200: PANEL})
    def delete(self, request: Request, match_id: int, side: int) -> Response:
        """Takes back totals that still wait for the other team's."""
        given = _given(shapes.TakeBackSerializer, request.query_params)
        rounds.take_back_totals(match_id, side, **given, by=get_actor(request))
        return _panel(request, pk=match_id)


class CounterView(APIView):
    @extend_schema(responses=shapes.CounterSerializer)
    def get(self, request: Request, counter_id: int) -> Response:
        return Response(shapes.CounterSerializer(get_object_or_404(Counter, pk=counter_id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, counter_id: int) -> Response:
        """Unpairs the counter and revokes its token. Its readings are kept."""
        pairing.revoke_counter(counter_id, by=get_actor(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class ReadingsView(generics.ListAPIView[CounterReading]):
    """Every line that the counter sent, in its own order."""

    serializer_class = shapes.ReadingSerializer
    queryset = CounterReading.objects.none()

    def get_queryset(self) -> QuerySet[CounterReading]:
        return get_object_or_404(Counter, pk=self.kwargs["counter_id"]).readings.all()


class PressView(APIView):
    @extend_schema(request=shapes.CounterPressSerializer, responses=PANEL)
    def post(self, request: Request, counter_id: int) -> Response:
        """Presses the on-screen counter."""
        given = _given(shapes.CounterPressSerializer, request.data)
        controls.press(counter_id, CHORDS[given["chord"]], key=given["key"], by=get_actor(request))
        return _panel(request, counters=counter_id)


class SetView(APIView):
    @extend_schema(request=shapes.CounterTotalsSerializer, responses=PANEL)
    def post(self, request: Request, counter_id: int) -> Response:
        """Gives the counter new totals. The record stays as it is."""
        totals = Totals(**_given(shapes.CounterTotalsSerializer, request.data))
        controls.set_counter(counter_id, totals, by=get_actor(request))
        return _panel(request, counters=counter_id)


class SettleView(APIView):
    @extend_schema(request=shapes.WhichStandsSerializer, responses={200: PANEL, 202: PANEL})
    def post(self, request: Request, counter_id: int) -> Response:
        """Says whether the counter or the record stands. 202: the other team has been asked."""
        given = _given(shapes.WhichStandsSerializer, request.data)
        reading, by, asked = given["reading"], get_actor(request), False
        if given["stands"] == "counter":
            asked = controls.let_counter_stand(counter_id, reading=reading, by=by)
        else:
            controls.let_record_stand(counter_id, reading=reading, by=by)
        response = _panel(request, counters=counter_id)
        response.status_code = status.HTTP_202_ACCEPTED if asked else status.HTTP_200_OK
        return response


class ClaimView(APIView):
    @extend_schema(request=shapes.RoundTotalsSerializer, responses=PANEL)
    def post(self, request: Request, reading_id: int) -> Response:
        """Answers a team's `question`: the reading did end a round, with these totals."""
        given = _given(shapes.RoundTotalsSerializer, request.data)
        rounds.confirm_round(reading_id, **given, by=get_actor(request))
        return _panel(request, counters__readings=reading_id)

    @extend_schema(responses={200: PANEL})
    def delete(self, request: Request, reading_id: int) -> Response:
        """Answers a team's `question`: the reading ended no new round."""
        rounds.dismiss_claim(reading_id, by=get_actor(request))
        return _panel(request, counters__readings=reading_id)
