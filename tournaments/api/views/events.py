"""The API for events, their staff, and importing and exporting them."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from games.registry import get_game
from hall.api.base import Input, endpoint, read_input
from hall.api.defaults import AnyAccept
from hall.polling import not_modified
from hall.revisions import revision_of
from tournaments.access import require_staff
from tournaments.api.serializers import requests
from tournaments.api.serializers.imports import EventImportSerializer, ImportedEventSerializer
from tournaments.api.serializers.responses import (
    EventChangeSerializer,
    EventDetailSerializer,
    EventLogLineSerializer,
    EventStaffSerializer,
    EventSummarySerializer,
    MisfitsSerializer,
)
from tournaments.models import Event
from tournaments.selectors.events import event_log, events_with_size, last_change
from tournaments.selectors.exports import MEDIA_TYPES
from tournaments.selectors.lookups import get_event
from tournaments.selectors.misfits import misfits_of
from tournaments.selectors.placings import no_champion_reason
from tournaments.selectors.versions import event_version
from tournaments.services import events
from tournaments.services.imports import import_upload
from tournaments.services.repairs import repair_event
from tournaments.services.seeding import seed_entries, seeding_of
from tournaments.views.files import export


@extend_schema(methods=["GET"], parameters=[requests.EventFilterSerializer])
class EventsView(ListAPIView[Any]):
    """List events, the latest first."""

    serializer_class = EventSummarySerializer

    def get_queryset(self) -> Any:
        filters = read_input(requests.EventFilterSerializer, self.request)
        if "game" in filters:
            filters["game"] = get_game(filters["game"]).key
        return events_with_size().filter(**filters)

    @endpoint(EventDetailSerializer, returns=EventDetailSerializer, status=201)
    def post(self, request: Request, data: Input) -> Event:
        """Create an event. Only `name` and `game` are required. You become its organiser."""
        return _with_size(events.create_event(by=get_actor(request), **data).pk)


class EventView(APIView):
    serializer_class = EventDetailSerializer

    @extend_schema(
        parameters=[OpenApiParameter("v", int, description="The version that you already have.")],
        responses={200: EventDetailSerializer, 204: None},
    )
    def get(self, request: Request, event_id: int) -> Response:
        # Read before the event, so that the next poll fetches any change in between.
        version = event_version(event_id)
        if version and not_modified(request, version):
            return Response(status=204)
        event = _with_size(event_id)
        return Response(EventDetailSerializer(event, context={"version": version}).data)

    @extend_schema(request=EventChangeSerializer)
    def patch(self, request: Request, event_id: int) -> Response:
        """Change settings. Existing matches keep their length and rules."""
        settings = read_input(EventChangeSerializer, request, partial=True)
        events.update_event(get_event(event_id).pk, by=get_actor(request), **settings)
        return Response(EventDetailSerializer(_with_size(event_id)).data)

    @endpoint()
    def delete(self, request: Request, event_id: int) -> None:
        """Delete an event that has no published round."""
        events.delete_event(get_event(event_id).pk, by=get_actor(request))


class FinishEventView(APIView):
    @extend_schema(request=requests.EventFinishSerializer, responses=EventDetailSerializer)
    def post(self, request: Request, event_id: int) -> Response:
        event, data = get_event(event_id), read_input(requests.EventFinishSerializer, request)
        events.finish_event(event.pk, by=get_actor(request), **data)
        return Response(EventDetailSerializer(_with_size(event_id)).data)


class MisfitsView(APIView):
    @endpoint(returns=MisfitsSerializer)
    def get(self, request: Request, event_id: int) -> Input:
        """Get what no longer fits after a correction. For the staff."""
        event = get_event(event_id)
        require_staff(get_actor(request), event, "see what no longer fits")
        seen, misfits = last_change(event), misfits_of(event)
        return {"seen": seen, "misfits": misfits, "no_champion": no_champion_reason(event)}

    @endpoint(requests.EventRepairSerializer)
    def post(self, request: Request, data: Input, event_id: int) -> None:
        """Make the repair of this kind. Drawing the cut again deletes the results of the cut."""
        repair_event(get_event(event_id).pk, by=get_actor(request), **data)


class SeedsView(APIView):
    @endpoint(returns=requests.SeedingSerializer)
    def get(self, request: Request, event_id: int) -> Input:
        """Get the entries that an organiser has seeded for round 1."""
        seeds = seeding_of(get_event(event_id))
        return seeds | {"revision": revision_of(seeds)}

    @endpoint(requests.SeedingSerializer, returns=requests.SeedingSerializer)
    def put(self, request: Request, data: Input, event_id: int) -> Input:
        """Replace the seeds, until round 1 is published. A preview of it is paired again."""
        event = get_event(event_id)
        seed_entries(event.pk, by=get_actor(request), **data)
        seeds = seeding_of(event)
        return seeds | {"revision": revision_of(seeds)}


class ReopenEventView(APIView):
    @endpoint(returns=EventDetailSerializer)
    def post(self, request: Request, event_id: int) -> Event:
        events.reopen_event(get_event(event_id).pk, by=get_actor(request))
        return _with_size(event_id)


@extend_schema(parameters=[requests.EventLogFilterSerializer])
class EventLogView(ListAPIView[Any]):
    """List who changed what, newest first. Only its organisers and judges may read this."""

    serializer_class = EventLogLineSerializer

    def get_queryset(self) -> Any:
        words = read_input(requests.EventLogFilterSerializer, self.request)["q"]
        return event_log(get_event(**self.kwargs), words, by=get_actor(self.request))


class StaffView(ListAPIView[Any]):
    serializer_class = EventStaffSerializer

    def get_queryset(self) -> Any:
        return get_event(**self.kwargs).staff.select_related("player")

    @extend_schema(request=requests.NewStaffSerializer, responses={201: EventStaffSerializer})
    def post(self, request: Request, event_id: int) -> Response:
        """Add a player who has a login to the staff, or change their duty."""
        event, data = get_event(event_id), read_input(requests.NewStaffSerializer, request)
        member = events.add_staff(event.pk, by=get_actor(request), **data)
        return Response(EventStaffSerializer(member).data, status=201)


class StaffMemberView(APIView):
    @endpoint()
    def delete(self, request: Request, event_id: int, player_id: int) -> None:
        events.remove_staff(get_event(event_id).pk, player_id, by=get_actor(request))


class EventImportView(APIView):
    @endpoint(EventImportSerializer, returns=ImportedEventSerializer, status=201)
    def post(self, request: Request, data: Input) -> dict[str, Any]:
        """Create an event from past results. Players are matched by name."""
        limit_slow_request(request)
        return import_upload(**data, by=get_actor(request)).summary()


class EventExportView(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(
        parameters=[OpenApiParameter("kind", location="path", enum=list(MEDIA_TYPES))],
        responses={(200, "text/csv"): str, (200, MEDIA_TYPES["json"]): OpenApiTypes.OBJECT},
    )
    def get(self, request: Request, event_id: int, kind: str) -> HttpResponse:
        """Download the published rounds as an importable file. Hidden deck lists are left out."""
        return export(request, event_id, kind)


def _with_size(event_id: int) -> Event:
    return events_with_size().get(pk=event_id)
