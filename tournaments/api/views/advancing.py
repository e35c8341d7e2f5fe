"""The API for advancing the best entries between Swiss rounds."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, IntegerField
from rest_framework.views import APIView

from accounts.actors import get_actor
from hall.api.base import Input, endpoint
from tournaments.access import require_staff
from tournaments.api.serializers.requests import SeenSerializer
from tournaments.forms.advancing import MAX_POINTS
from tournaments.models.events import MAX_ENTRIES
from tournaments.selectors.advancing import AdvancePlan
from tournaments.selectors.events import last_change
from tournaments.selectors.lookups import get_event
from tournaments.services.advancing import advance, preview_advance, undo_advance


class AdvanceRuleSerializer(serializers.Serializer[Any]):
    top = IntegerField(
        min_value=2,
        max_value=MAX_ENTRIES,
        allow_null=True,
        default=None,
        help_text="So many of the best who are still playing.",
    )
    points = IntegerField(
        min_value=0,
        max_value=MAX_POINTS,
        allow_null=True,
        default=None,
        help_text="Instead of `top`: all with at least these points.",
    )


class AdvanceRequestSerializer(AdvanceRuleSerializer, SeenSerializer):
    pass


class AdvancingEntrySerializer(serializers.Serializer[Any]):
    rank = IntegerField(source="place")
    entry = IntegerField(source="entry.pk")
    player = CharField(source="entry.name")
    points = IntegerField(source="standing.points")


class AdvancePlanSerializer(serializers.Serializer[Any]):
    after_round = IntegerField(source="round.number")
    advanced = AdvancingEntrySerializer(source="advancing", many=True)
    not_advanced = AdvancingEntrySerializer(source="staying_behind", many=True)
    seen = serializers.SerializerMethodField(help_text="Send it back to get 409 after a change.")

    def get_seen(self, plan: AdvancePlan) -> int:
        return int(self.context.get("seen") or last_change(plan.round.event))


class AdvanceView(APIView):
    @endpoint(AdvanceRuleSerializer, returns=AdvancePlanSerializer)
    def get(self, request: Request, data: Input, event_id: int) -> Response:
        """Preview who would advance. For the staff."""
        event = get_event(event_id)
        require_staff(get_actor(request), event, "preview who advances")
        context = {"seen": last_change(event)}
        return Response(AdvancePlanSerializer(preview_advance(event, **data), context=context).data)

    @endpoint(AdvanceRequestSerializer, returns=AdvancePlanSerializer)
    def post(self, request: Request, data: Input, event_id: int) -> AdvancePlan:
        """Pair only these from now on. The rest keep their places, and count in tiebreakers."""
        return advance(get_event(event_id).pk, by=get_actor(request), **data)

    @endpoint()
    def delete(self, request: Request, event_id: int) -> None:
        """Undo the advance, until the next round is published."""
        undo_advance(get_event(event_id).pk, by=get_actor(request))
