from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import permissions
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from hall.api.base import SignedInView, read_input
from lab import selectors
from lab.api import serializers
from lab.models import Run
from lab.quotas import games_left
from lab.services import runs

_takes_id = extend_schema(parameters=[OpenApiParameter("id", str, "path", pattern="^[0-9]{1,18}$")])


class RunsView(ListAPIView[Run]):
    """Your runs in the deck lab, the newest first."""

    serializer_class = serializers.LabRunSerializer
    permission_classes = (permissions.IsAuthenticated,)

    def get_queryset(self) -> QuerySet[Run]:
        return selectors.own_runs(get_actor(self.request)).defer("tally")

    @extend_schema(
        request=serializers.NewLabRunSerializer, responses={202: serializers.LabRunSerializer}
    )
    def post(self, request: Request) -> Response:
        """Start a run. Poll it until its `state` is no longer `running`."""
        values, by = read_input(serializers.NewLabRunSerializer, request), get_actor(request)
        limit_slow_request(request)
        if "set" in values:
            run = runs.start_set_run(values.pop("set"), **values, by=by)
        else:
            run = runs.start_deck_run(**values, by=by)
        return Response(serializers.LabRunSerializer(run).data, 202)


@_takes_id
class RunView(SignedInView):
    serializer_class = serializers.LabRunSerializer

    def get(self, request: Request, pk: int) -> Response:
        run = selectors.visible_runs(get_actor(request)).defer("tally").get(pk=pk)
        return Response(serializers.LabRunSerializer(run).data)

    def delete(self, request: Request, pk: int) -> Response:
        """Cancel the run and delete its results."""
        runs.delete_run(pk, by=get_actor(request))
        return Response(status=204)


@_takes_id
class RunCancelView(SignedInView):
    @extend_schema(request=None, responses=serializers.LabRunSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Stop the run. Its report keeps the games played so far."""
        return Response(
            serializers.LabRunSerializer(runs.cancel_run(pk, by=get_actor(request))).data
        )


@_takes_id
class RunReportView(SignedInView):
    @extend_schema(responses=serializers.LabReportSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Return the results so far."""
        run = selectors.visible_runs(get_actor(request)).get(pk=pk)
        return Response(serializers.LabReportSerializer(selectors.report_of(run)).data)


class QuotaView(SignedInView):
    @extend_schema(responses=serializers.LabQuotaSerializer)
    def get(self, request: Request) -> Response:
        """Return how many more games you may start now."""
        return Response({"games_left": games_left(get_actor(request))})
