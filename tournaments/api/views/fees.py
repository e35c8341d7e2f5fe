"""The API for entry fees."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.actors import get_actor
from hall.api.base import Input, endpoint
from tournaments.access import require_staff
from tournaments.api.serializers.responses import EventEntrySerializer
from tournaments.models import Entry
from tournaments.selectors.fees import FeeTotals, fee_totals
from tournaments.selectors.lookups import get_entry, get_event
from tournaments.services.fees import mark_paid


class EntryPaidSerializer(serializers.Serializer[Any]):
    paid = serializers.BooleanField(default=True)


class FeeTotalsSerializer(serializers.Serializer[Any]):
    paid = serializers.IntegerField(help_text="The entries that have paid, even if they left.")
    unpaid = serializers.IntegerField(help_text="The entries that are playing, and have not.")
    taken = serializers.DecimalField(max_digits=None, decimal_places=2)
    due = serializers.DecimalField(max_digits=None, decimal_places=2)


class PaidView(APIView):
    @endpoint(EntryPaidSerializer, returns=EventEntrySerializer)
    def post(self, request: Request, data: Input, **ids: int) -> Entry:
        """Tick an entry's fee as paid, or take the tick off."""
        return mark_paid(get_entry(**ids).pk, by=get_actor(request), **data)


class FeesView(APIView):
    @endpoint(returns=FeeTotalsSerializer)
    def get(self, request: Request, event_id: int) -> FeeTotals:
        """Get the total of the entry fees. For the staff."""
        event = get_event(event_id)
        require_staff(get_actor(request), event, "see the fees")
        return fee_totals(event, list(event.entries.all()))
