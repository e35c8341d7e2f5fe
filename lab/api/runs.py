from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import permissions, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from lab import selectors
from lab.api.serializers import LabQuota, LabReport, LabRun, NewLabRun
from lab.models import Run
from lab.quotas import games_left
from lab.services import runs


class RunViewSet(viewsets.ReadOnlyModelViewSet[Run]):
    """Your runs in the deck lab, the newest first."""

    queryset = Run.objects.none()
    serializer_class = LabRun
    permission_classes = (permissions.IsAuthenticated,)
    lookup_value_regex = "[0-9]{1,18}"

    def get_queryset(self) -> QuerySet[Run]:
        find = selectors.own_runs if self.action == "list" else selectors.visible_runs
        return find(get_actor(self.request)).defer("tally")

    @extend_schema(request=NewLabRun, responses={status.HTTP_202_ACCEPTED: LabRun})
    def create(self, request: Request) -> Response:
        """Starts a run. Ask for it again until its `state` is no longer `running`."""
        given, by = NewLabRun.read(request.data), get_actor(request)
        limit_slow_request(request)
        if "set" in given:
            run = runs.start_set_run(given.pop("set"), **given, by=by)
        else:
            run = runs.start_deck_run(**given, by=by)
        return Response(LabRun(run).data, status.HTTP_202_ACCEPTED)

    def destroy(self, request: Request, pk: str) -> Response:
        """Cancels it, and forgets its results."""
        runs.delete_run(int(pk), by=get_actor(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """What was played stays in its report."""
        return Response(LabRun(runs.cancel_run(int(pk), by=get_actor(request))).data)

    @extend_schema(responses=LabReport)
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """The results so far."""
        return Response(LabReport(selectors.report_of(self.get_object())).data)

    @extend_schema(responses=LabQuota)
    @action(detail=False)
    def quota(self, request: Request) -> Response:
        """How many more games you may start just now."""
        return Response({"games_left": games_left(get_actor(request))})
