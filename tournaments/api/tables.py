"""Tables and byes: results, extensions and judge calls."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from matches.scores import Score
from matches.services.results import confirm_result, dispute_result, withdraw_result
from tournaments.api import requests, responses
from tournaments.api.base import Resource, no_content
from tournaments.models import Pairing
from tournaments.selectors.rounds import unfinished_tables, visible_rounds, with_table_details
from tournaments.services import clock, conduct, manual_pairing, results


class Tables(Resource):
    lookup_url_kwarg = "table_id"
    serializer_class = responses.EventTable

    @property
    def shown(self) -> QuerySet[Pairing]:
        return Pairing.objects.filter(round__in=visible_rounds(self.event, by=self.by))

    @property
    def pairing(self) -> Pairing:
        return get_object_or_404(self.shown, pk=self.kwargs["table_id"])

    @property
    def match_id(self) -> int:
        if (match_id := self.pairing.match_id) is None:
            raise ValidationError("Nobody is playing at this table.")
        return match_id

    @extend_schema(parameters=[requests.TableFilter])
    def list(self, request: Request, event_id: int) -> Response:
        """By round and number, with each round's byes after its tables."""
        asked = self.given(requests.TableFilter)
        found = unfinished_tables(self.event) if asked["out"] else self.shown
        if "round" in asked:
            found = found.filter(round__number=asked["round"])
        if "entry" in asked:
            found = found.filter(places__entry=asked["entry"])
        return self.paged(
            with_table_details(found).order_by("round__number", *Pairing._meta.ordering or ())
        )

    def retrieve(self, request: Request, **ids: int) -> Response:
        return self._now()

    def destroy(self, request: Request, **ids: int) -> Response:
        """Breaks up a table of a preview."""
        manual_pairing.unseat(self.pairing.pk, by=self.by)
        return no_content()

    @extend_schema(request=requests.TableReport)
    @action(detail=True, methods=["post"])
    def result(self, request: Request, **ids: int) -> Response:
        """A player's report waits for the opponent. The staff's stands, and corrects any before."""
        given = self.given(requests.TableReport)
        score = Score(tuple(given.pop("wins")), given.pop("draws"), given.pop("forfeit"))
        results.report_table(self.pairing.pk, score, by=self.by, **given)
        return self._now()

    @extend_schema(responses={204: None})
    @result.mapping.delete
    def withdraw(self, request: Request, **ids: int) -> Response:
        """Leaves the table with no result."""
        withdraw_result(self.match_id, by=self.by)
        return no_content()

    @extend_schema(request=requests.TableVerdict)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, **ids: int) -> Response:
        confirm_result(self.match_id, by=self.by, **self.given(requests.TableVerdict))
        return self._now()

    @extend_schema(request=requests.TableVerdict)
    @action(detail=True, methods=["post"])
    def dispute(self, request: Request, **ids: int) -> Response:
        dispute_result(self.match_id, by=self.by, **self.given(requests.TableVerdict))
        return self._now()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def call(self, request: Request, **ids: int) -> Response:
        """Calls a judge."""
        conduct.call_judge(self.pairing.pk, by=self.by)
        return self._now()

    @extend_schema(responses={204: None})
    @call.mapping.delete
    def answer(self, request: Request, **ids: int) -> Response:
        """A judge has come, or is no longer needed."""
        conduct.answer_call(self.pairing.pk, by=self.by)
        return no_content()

    @extend_schema(request=requests.Minutes)
    @action(detail=True, methods=["put"])
    def extension(self, request: Request, **ids: int) -> Response:
        """Sets how many minutes the table has beyond the round's."""
        clock.extend_table(self.pairing.pk, by=self.by, **self.given(requests.Minutes))
        return self._now()

    @extend_schema(request=requests.ByeCorrection)
    @action(detail=True, methods=["put"])
    def bye(self, request: Request, **ids: int) -> Response:
        """Turns a bye into an assigned loss, or the reverse."""
        manual_pairing.correct_bye(
            self.pairing.pk, by=self.by, **self.given(requests.ByeCorrection)
        )
        return self._now()

    def _now(self) -> Response:
        return self.one(
            get_object_or_404(with_table_details(self.shown), pk=self.kwargs["table_id"])
        )
