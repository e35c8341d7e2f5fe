"""Events, and their staff."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.registry import get_game
from tournaments.api import requests, responses
from tournaments.api.base import Resource, no_content
from tournaments.api.sheets import Sheets
from tournaments.selectors.events import event_log, event_version, events_with_size
from tournaments.selectors.rounds import open_calls
from tournaments.services import events, staff


class Events(Sheets):
    lookup_url_kwarg = "event_id"
    serializer_class = responses.EventDetail

    @extend_schema(parameters=[requests.EventFilter], responses=responses.EventSummary(many=True))
    def list(self, request: Request) -> Response:
        """The latest first."""
        asked = self.given(requests.EventFilter)
        if "game" in asked:
            asked["game"] = get_game(asked["game"]).key
        return self.paged(events_with_size().filter(**asked), responses.EventSummary)

    def create(self, request: Request) -> Response:
        """Only `name` and `game` are needed. You become its organiser."""
        event = events.create_event(by=self.by, **self.given(responses.EventDetail))
        return self.one(events_with_size().get(pk=event.pk), created=True)

    @extend_schema(
        parameters=[OpenApiParameter("v", int, description="The version that you hold.")],
        responses={200: responses.EventDetail, 204: None},
    )
    def retrieve(self, request: Request, event_id: int) -> Response:
        # Read before the event, so that a change in between is fetched again.
        version = event_version(event_id)
        if version and request.query_params.get("v") == str(version):
            return no_content()
        event = events_with_size().get(pk=event_id)
        return Response(responses.EventDetail(event, context={"version": version}).data)

    def partial_update(self, request: Request, event_id: int) -> Response:
        """Matches already made keep their length and rules."""
        settings = self.given(responses.EventDetail, partial=True)
        events.update_event(self.event.pk, by=self.by, **settings)
        return self._now()

    def destroy(self, request: Request, event_id: int) -> Response:
        """Only while no round is published."""
        events.delete_event(self.event.pk, by=self.by)
        return no_content()

    @extend_schema(request=requests.EventFinish)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, event_id: int) -> Response:
        events.finish_event(self.event.pk, by=self.by, **self.given(requests.EventFinish))
        return self._now()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def reopen(self, request: Request, event_id: int) -> Response:
        events.reopen_event(self.event.pk, by=self.by)
        return self._now()

    @extend_schema(
        parameters=[requests.EventLogFilter], responses=responses.EventLogLine(many=True)
    )
    @action(detail=True, serializer_class=responses.EventLogLine)
    def log(self, request: Request, event_id: int) -> Response:
        """Who changed what, the latest first. For the event's staff."""
        return self.paged(
            event_log(self.event, self.given(requests.EventLogFilter)["q"], by=self.by)
        )

    @extend_schema(responses=responses.OpenCall(many=True))
    @action(detail=True, serializer_class=responses.OpenCall)
    def calls(self, request: Request, event_id: int) -> Response:
        """The tables that wait for a judge, the longest first."""
        return self.paged(open_calls(self.event))

    def _now(self) -> Response:
        return self.one(events_with_size().get(pk=self.event.pk))


class Staff(Resource):
    lookup_url_kwarg = "player_id"
    serializer_class = responses.EventStaff

    def list(self, request: Request, event_id: int) -> Response:
        return self.paged(self.event.staff.select_related("player"))

    @extend_schema(request=requests.NewStaff)
    def create(self, request: Request, event_id: int) -> Response:
        """Gives a login a duty at this event, or changes the one that they have."""
        added = staff.add_staff(self.event.pk, by=self.by, **self.given(requests.NewStaff))
        return self.one(added, created=True)

    def destroy(self, request: Request, event_id: int, player_id: int) -> Response:
        staff.remove_staff(self.event.pk, player_id, by=self.by)
        return no_content()
