"""Rounds: pairing, publishing, the clock and the slips."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.access import require_staff
from tournaments.api import requests, responses
from tournaments.api.base import Resource, no_content
from tournaments.models import Round
from tournaments.selectors.review import review_round
from tournaments.selectors.rounds import tables_of, visible_rounds
from tournaments.services import clock, manual_pairing, results, rounds


class Rounds(Resource):
    lookup_url_kwarg = "number"
    serializer_class = responses.EventRound

    @property
    def shown(self) -> QuerySet[Round]:
        return visible_rounds(self.event, by=self.by)

    @property
    def round(self) -> Round:
        return get_object_or_404(self.shown, number=self.kwargs["number"])

    def list(self, request: Request, event_id: int) -> Response:
        """Only the staff see a preview."""
        return self.paged(self.shown)

    @extend_schema(request=requests.NewRound)
    def create(self, request: Request, event_id: int) -> Response:
        """Pairs the next round as a preview, or gives the preview that there is."""
        given = self.given(requests.NewRound)
        return self.one(rounds.pair_round(self.event.pk, by=self.by, **given), created=True)

    def retrieve(self, request: Request, **ids: int) -> Response:
        return self.one(self.round)

    def destroy(self, request: Request, **ids: int) -> Response:
        """Discards a preview."""
        rounds.discard_round(self.round.pk, by=self.by)
        return no_content()

    @action(detail=True, serializer_class=responses.RoundReview)
    def review(self, request: Request, **ids: int) -> Response:
        """Rematches, second byes, and whatever stands in the way of publishing."""
        require_staff(self.by, self.event, "review a round")
        return self.one(review_round(self.round))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="pair-again")
    def pair_again(self, request: Request, **ids: int) -> Response:
        return self.one(rounds.pair_again(self.round.pk, by=self.by))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="pair-the-rest")
    def pair_the_rest(self, request: Request, **ids: int) -> Response:
        """Pairs those who are unseated in a preview, and keeps every table that is whole."""
        manual_pairing.pair_the_rest(self.round.pk, by=self.by)
        return self.one(self.round)

    @extend_schema(request=requests.RoundSwap)
    @action(detail=True, methods=["post"])
    def swap(self, request: Request, **ids: int) -> Response:
        manual_pairing.swap_entries(
            self.round.pk, *self.given(requests.RoundSwap)["entries"], by=self.by
        )
        return self.one(self.round)

    @extend_schema(request=requests.RoundSeating)
    @action(detail=True, methods=["post"])
    def seat(self, request: Request, **ids: int) -> Response:
        """Makes these entries a table, or gives one alone the bye."""
        entries = self.given(requests.RoundSeating)["entries"]
        manual_pairing.seat_together(self.round.pk, entries, by=self.by)
        return self.one(self.round)

    @extend_schema(request=requests.RoundPublishing)
    @action(detail=True, methods=["post"])
    def publish(self, request: Request, **ids: int) -> Response:
        given = self.given(requests.RoundPublishing)
        return self.one(rounds.publish_round(self.round.pk, by=self.by, **given))

    @extend_schema(request=requests.RoundTakingBack)
    @action(detail=True, methods=["post"], url_path="take-back")
    def take_back(self, request: Request, **ids: int) -> Response:
        """Makes the last round a preview again. With results in, it is a 409 unless they may go."""
        given = self.given(requests.RoundTakingBack)
        return self.one(rounds.take_back_round(self.round.pk, by=self.by, **given))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="clock/start")
    def start_clock(self, request: Request, **ids: int) -> Response:
        return self.one(clock.start_clock(self.round.pk, by=self.by))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="clock/pause")
    def pause_clock(self, request: Request, **ids: int) -> Response:
        return self.one(clock.pause_clock(self.round.pk, by=self.by))

    @extend_schema(request=requests.Minutes)
    @action(detail=True, methods=["post"], url_path="clock/adjust")
    def adjust_clock(self, request: Request, **ids: int) -> Response:
        """Gives every table more time, or with a negative number less."""
        given = self.given(requests.Minutes)
        return self.one(clock.adjust_clock(self.round.pk, by=self.by, **given))

    @extend_schema(request=requests.Slip)
    @action(detail=True, methods=["post"], serializer_class=responses.EventTable)
    def slips(self, request: Request, **ids: int) -> Response:
        """Enters a paper slip, by its table's number and the letter of the ticked box."""
        slip, round = self.given(requests.Slip), self.round
        results.enter_slip(round, slip["table"], slip["box"], replace=slip["replace"], by=self.by)
        return self.one(tables_of(round).get(table=slip["table"]))
