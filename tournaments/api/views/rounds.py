"""The API for rounds: pairing, publishing, the clock and paper slips."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from hall.api.base import read_input
from tournaments.access import require_staff
from tournaments.api.serializers import requests
from tournaments.api.serializers.responses import (
    EventRoundSerializer,
    EventTableSerializer,
    RoundReviewSerializer,
)
from tournaments.models import Round
from tournaments.selectors.lookups import get_event
from tournaments.selectors.review import review_round
from tournaments.selectors.rounds import tables_of, visible_rounds
from tournaments.services import clock, manual_pairing, results, rounds


class RoundsView(ListAPIView[Any]):
    """List the rounds. Only the staff see a preview."""

    serializer_class = EventRoundSerializer

    def get_queryset(self) -> Any:
        return visible_rounds(get_event(**self.kwargs), by=get_actor(self.request))

    @extend_schema(request=requests.NewRoundSerializer, responses={201: EventRoundSerializer})
    def post(self, request: Request, event_id: int) -> Response:
        """Pair the next round as a preview. If there is a preview already, return it."""
        data = read_input(requests.NewRoundSerializer, request)
        round = rounds.pair_round(get_event(event_id).pk, by=get_actor(request), **data)
        return Response(EventRoundSerializer(round).data, status=201)


class RoundView(APIView):
    serializer_class = EventRoundSerializer

    def get(self, request: Request, **ids: int) -> Response:
        return _round_response(request, ids)

    def delete(self, request: Request, **ids: int) -> Response:
        """Discard a preview."""
        rounds.discard_round(_get_round(request, ids).pk, by=get_actor(request))
        return Response(status=204)


class RoundReviewView(APIView):
    @extend_schema(responses=RoundReviewSerializer)
    def get(self, request: Request, **ids: int) -> Response:
        """Get the round's rematches and second byes, and anything that prevents publishing it."""
        require_staff(get_actor(request), get_event(ids["event_id"]), "review a round")
        return Response(RoundReviewSerializer(review_round(_get_round(request, ids))).data)


class PairAgainView(APIView):
    @extend_schema(request=None, responses=EventRoundSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        rounds.pair_again(_get_round(request, ids).pk, by=get_actor(request))
        return _round_response(request, ids)


class PairTheRestView(APIView):
    @extend_schema(request=None, responses=EventRoundSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        """Pair the unseated entries of a preview, and keep every complete table."""
        manual_pairing.pair_the_rest(_get_round(request, ids).pk, by=get_actor(request))
        return _round_response(request, ids)


class SwapEntriesView(APIView):
    @extend_schema(request=requests.RoundSwapSerializer, responses=EventRoundSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        one, other = read_input(requests.RoundSwapSerializer, request)["entries"]
        manual_pairing.swap_entries(_get_round(request, ids).pk, one, other, by=get_actor(request))
        return _round_response(request, ids)


class SeatEntriesView(APIView):
    @extend_schema(request=requests.RoundSeatingSerializer, responses=EventRoundSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        """Seat these entries at one table. A single entry gets the bye."""
        entries = read_input(requests.RoundSeatingSerializer, request)["entries"]
        manual_pairing.seat_together(_get_round(request, ids).pk, entries, by=get_actor(request))
        return _round_response(request, ids)


class PublishRoundView(APIView):
    @extend_schema(request=requests.RoundPublishingSerializer, responses=EventRoundSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        data = read_input(requests.RoundPublishingSerializer, request)
        rounds.publish_round(_get_round(request, ids).pk, by=get_actor(request), **data)
        return _round_response(request, ids)


class TakeBackRoundView(APIView):
    @extend_schema(request=requests.RoundTakingBackSerializer, responses=EventRoundSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        """Make the last round a preview again. If it has results, send `discard_results`."""
        data = read_input(requests.RoundTakingBackSerializer, request)
        rounds.take_back_round(_get_round(request, ids).pk, by=get_actor(request), **data)
        return _round_response(request, ids)


class StartClockView(APIView):
    @extend_schema(request=None, responses=EventRoundSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        clock.start_clock(_get_round(request, ids).pk, by=get_actor(request))
        return _round_response(request, ids)


class PauseClockView(APIView):
    @extend_schema(request=None, responses=EventRoundSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        clock.pause_clock(_get_round(request, ids).pk, by=get_actor(request))
        return _round_response(request, ids)


class AdjustClockView(APIView):
    @extend_schema(request=requests.MinutesSerializer, responses=EventRoundSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        """Give every table more time, or less if `minutes` is negative."""
        data = read_input(requests.MinutesSerializer, request)
        clock.adjust_clock(_get_round(request, ids).pk, by=get_actor(request), **data)
        return _round_response(request, ids)


class EnterSlipView(APIView):
    @extend_schema(request=requests.SlipSerializer, responses=EventTableSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        """Enter a paper slip, by its table's number and the letter of the ticked box."""
        slip, by = read_input(requests.SlipSerializer, request), get_actor(request)
        round = _get_round(request, ids)
        results.enter_slip(round, slip["table"], slip["box"], replace=slip["replace"], by=by)
        return Response(EventTableSerializer(tables_of(round).get(table=slip["table"])).data)


def _get_round(request: Request, ids: dict[str, int]) -> Round:
    visible = visible_rounds(get_event(ids["event_id"]), by=get_actor(request))
    return visible.get(number=ids["number"])


def _round_response(request: Request, ids: dict[str, int]) -> Response:
    return Response(EventRoundSerializer(_get_round(request, ids)).data)
