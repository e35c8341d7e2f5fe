"""The API for tables and byes: results, extra time and judge calls."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.actors import Actor, get_actor
from hall.api.base import Input, endpoint, read_input
from matches.scores import Score
from matches.services.results import confirm_result, dispute_result, withdraw_result
from tournaments.api.serializers import requests
from tournaments.api.serializers.responses import EventTableSerializer
from tournaments.models import Event, Pairing
from tournaments.selectors.lookups import get_event
from tournaments.selectors.rounds import open_tables, visible_rounds, with_details
from tournaments.services import calls, clock, manual_pairing, results


@extend_schema(parameters=[requests.TableFilterSerializer])
class EventTablesView(ListAPIView[Any]):
    """List tables by round and number, with each round's byes after its tables."""

    serializer_class = EventTableSerializer

    def get_queryset(self) -> Any:
        filters = read_input(requests.TableFilterSerializer, self.request)
        event, by = get_event(**self.kwargs), get_actor(self.request)
        tables = open_tables(event) if filters["out"] else _visible_tables(event, by)
        if "round" in filters:
            tables = tables.filter(round__number=filters["round"])
        if "entry" in filters:
            tables = tables.filter(places__entry=filters["entry"])
        return with_details(tables).order_by("round__number", *Pairing._meta.ordering or ())


class EventTableView(APIView):
    @endpoint(returns=EventTableSerializer)
    def get(self, request: Request, **ids: int) -> Pairing:
        return _get_table(request, ids)

    @endpoint()
    def delete(self, request: Request, **ids: int) -> None:
        """Break up a table of a preview."""
        manual_pairing.unseat(_get_table(request, ids).pk, by=get_actor(request))


class TableResultView(APIView):
    @endpoint(requests.TableReportSerializer, returns=EventTableSerializer)
    def post(self, request: Request, data: Input, **ids: int) -> Pairing:
        """Report a result. A player's needs confirming; the staff's replaces any earlier result."""
        score = Score(tuple(data.pop("wins")), data.pop("draws"), data.pop("forfeit"))
        results.report_table(_get_table(request, ids).pk, score, by=get_actor(request), **data)
        return _get_table(request, ids)

    @endpoint()
    def delete(self, request: Request, **ids: int) -> None:
        """Withdraw the table's result."""
        withdraw_result(_get_table(request, ids).require_match_id(), by=get_actor(request))


class ConfirmTableView(APIView):
    @endpoint(requests.TableVerdictSerializer, returns=EventTableSerializer)
    def post(self, request: Request, data: Input, **ids: int) -> Pairing:
        confirm_result(_get_table(request, ids).require_match_id(), by=get_actor(request), **data)
        return _get_table(request, ids)


class DisputeTableView(APIView):
    @endpoint(requests.TableVerdictSerializer, returns=EventTableSerializer)
    def post(self, request: Request, data: Input, **ids: int) -> Pairing:
        dispute_result(_get_table(request, ids).require_match_id(), by=get_actor(request), **data)
        return _get_table(request, ids)


class JudgeCallView(APIView):
    @endpoint(returns=EventTableSerializer)
    def post(self, request: Request, **ids: int) -> Pairing:
        """Call a judge to the table."""
        calls.call_judge(_get_table(request, ids).pk, by=get_actor(request))
        return _get_table(request, ids)

    @endpoint()
    def delete(self, request: Request, **ids: int) -> None:
        """End the call, because a judge has come or is no longer needed."""
        calls.answer_call(_get_table(request, ids).pk, by=get_actor(request))


class TableExtensionView(APIView):
    @endpoint(requests.MinutesSerializer, returns=EventTableSerializer)
    def post(self, request: Request, data: Input, **ids: int) -> Pairing:
        """Add to the table's extra minutes. A negative number takes some off."""
        clock.extend_table(_get_table(request, ids).pk, by=get_actor(request), **data)
        return _get_table(request, ids)

    @endpoint(requests.MinutesSerializer, returns=EventTableSerializer)
    def put(self, request: Request, data: Input, **ids: int) -> Pairing:
        """Set how many extra minutes the table has in all. To give it more, use POST."""
        clock.set_extension(_get_table(request, ids).pk, by=get_actor(request), **data)
        return _get_table(request, ids)


class CorrectByeView(APIView):
    @endpoint(requests.ByeCorrectionSerializer, returns=EventTableSerializer)
    def put(self, request: Request, data: Input, **ids: int) -> Pairing:
        """Turn a bye into an assigned loss, or the reverse."""
        manual_pairing.correct_bye(_get_table(request, ids).pk, by=get_actor(request), **data)
        return _get_table(request, ids)


def _visible_tables(event: Event, by: Actor) -> QuerySet[Pairing]:
    return Pairing.objects.filter(round__in=visible_rounds(event, by=by))


def _get_table(request: Request, ids: dict[str, int]) -> Pairing:
    tables = _visible_tables(get_event(ids["event_id"]), get_actor(request))
    return with_details(tables).get(pk=ids["table_id"])
