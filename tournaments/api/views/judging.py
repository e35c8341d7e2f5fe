"""The API for judge calls, penalties, infractions and announcements."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from hall.api.base import Input, endpoint, read_input
from tournaments.access import is_member, require_judge, require_staff
from tournaments.api.serializers.judging import (
    AnnouncementSerializer,
    CallClaimSerializer,
    ConductSerializer,
    EntryPenaltySerializer,
    InfractionChangeSerializer,
    InfractionSerializer,
    NewPenaltySerializer,
    OpenCallSerializer,
)
from tournaments.models import Event, Infraction, JudgeCall, Penalty
from tournaments.selectors.calls import open_calls
from tournaments.selectors.conduct import (
    penalties_of,
    read_history,
    suggestions_for,
    why_history_is_hidden,
)
from tournaments.selectors.lookups import get_entry, get_event, get_pairing
from tournaments.services import announcements, calls, conduct, infractions


class JudgeCallsView(ListAPIView[Any]):
    """List the calls that are not answered yet, the longest wait first. For the staff."""

    serializer_class = OpenCallSerializer

    def get_queryset(self) -> Any:
        event = get_event(**self.kwargs)
        require_staff(get_actor(self.request), event, "see who has called a judge")
        return open_calls(event)


class CallClaimView(APIView):
    @endpoint(CallClaimSerializer, returns=OpenCallSerializer)
    def post(self, request: Request, data: Input, event_id: int, table_id: int) -> JudgeCall:
        """Take the table's call. If another judge has it, the answer is 409 and names them."""
        return calls.claim_call(get_pairing(event_id, table_id).pk, by=get_actor(request), **data)

    @endpoint()
    def delete(self, request: Request, event_id: int, table_id: int) -> None:
        """Hand your call back, so that it waits for another judge."""
        calls.hand_back_call(get_pairing(event_id, table_id).pk, by=get_actor(request))


class EventPenaltiesView(ListAPIView[Any]):
    """List all of an event's penalties. For its judges and organisers."""

    serializer_class = EntryPenaltySerializer

    def get_queryset(self) -> Any:
        event = get_event(**self.kwargs)
        require_judge(get_actor(self.request), event, "see its penalties")
        return penalties_of(event)


class PenaltiesView(ListAPIView[Any]):
    """List an entry's penalties. Only its players and the event's judges may read them."""

    serializer_class = EntryPenaltySerializer

    def get_queryset(self) -> Any:
        entry, by = get_entry(**self.kwargs), get_actor(self.request)
        if not is_member(by, entry):
            require_judge(by, entry.event, "see another entry's penalties")
        return penalties_of(entry.event).filter(entry=entry)

    @endpoint(NewPenaltySerializer, returns=EntryPenaltySerializer, status=201)
    def post(self, request: Request, data: Input, **ids: int) -> Penalty:
        """Give a penalty. A loss applies at the entry's current table, or else at its next."""
        penalty = conduct.penalise(get_entry(**ids).pk, by=get_actor(request), **data)
        penalty.refresh_from_db()
        return penalty


class PenaltyView(APIView):
    @endpoint()
    def delete(self, request: Request, penalty_id: int, **ids: int) -> None:
        """Revoke a penalty. A result that it caused stays until it is corrected."""
        conduct.revoke_penalty(get_entry(**ids).pk, penalty_id, by=get_actor(request))


class ConductView(APIView):
    @endpoint(returns=ConductSerializer)
    def get(self, request: Request, **ids: int) -> Input:
        """For judges: the penalty that each infraction suggests, and those from other events."""
        entry, by = get_entry(**ids), get_actor(request)
        require_judge(by, entry.event, "see an entry's conduct")
        return {
            "suggestions": suggestions_for(entry),
            "history": read_history(entry, by=by),
            "history_hidden": why_history_is_hidden(by, entry),
        }


class InfractionsView(ListAPIView[Any]):
    """List the hall's infractions."""

    serializer_class = InfractionSerializer
    queryset = Infraction.objects.all()

    @endpoint(InfractionSerializer, returns=InfractionSerializer, status=201)
    def post(self, request: Request, data: Input) -> Infraction:
        """Add an infraction. For the hall's organisers and judges."""
        return infractions.add_infraction(by=get_actor(request), **data)


class InfractionView(APIView):
    @endpoint(returns=InfractionSerializer)
    def get(self, request: Request, infraction_id: int) -> Infraction:
        return get_object_or_404(Infraction, pk=infraction_id)

    @extend_schema(request=InfractionChangeSerializer, responses=InfractionSerializer)
    def patch(self, request: Request, infraction_id: int) -> Response:
        """Change or retire an infraction. Penalties that were given for it do not change."""
        pk = get_object_or_404(Infraction, pk=infraction_id).pk
        details = read_input(InfractionChangeSerializer, request, partial=True)
        changed = infractions.change_infraction(pk, by=get_actor(request), **details)
        return Response(InfractionSerializer(changed).data)


class AnnouncementView(APIView):
    @endpoint(returns=AnnouncementSerializer)
    def get(self, request: Request, event_id: int) -> Event:
        """Get what the staff are telling the room. The text is blank if there is nothing."""
        return get_event(event_id)

    @endpoint(AnnouncementSerializer, returns=AnnouncementSerializer)
    def put(self, request: Request, data: Input, event_id: int) -> Event:
        """Show a text on every phone and the projector, in place of any earlier one."""
        event, text = get_event(event_id), data["announcement"]
        return announcements.announce(event.pk, text, by=get_actor(request))

    @endpoint()
    def delete(self, request: Request, event_id: int) -> None:
        announcements.take_down_announcement(get_event(event_id).pk, by=get_actor(request))
