"""The API for prizes, and for the places as a file."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.serializers import BooleanField, CharField, IntegerField
from rest_framework.views import APIView

from accounts.actors import get_actor
from hall.api.base import Input, endpoint
from hall.api.defaults import AnyAccept
from tournaments.access import require_staff
from tournaments.selectors.lookups import get_entry, get_event
from tournaments.selectors.prizes import prize_winners
from tournaments.services.prizes import hand_out_prize
from tournaments.views.ending import places_file


class PrizeWinnerSerializer(serializers.Serializer[Any]):
    place = IntegerField(source="placing.place")
    entry = IntegerField(source="placing.entry.pk")
    player = CharField(source="placing.entry.name")
    prize = CharField(source="due", help_text="What the place is due now.")
    prize_given = CharField(source="given", help_text="What the entry was handed, or blank.")
    handed_out = BooleanField(help_text="It was handed what it is due.")
    final = BooleanField(help_text="Only a correction or a disqualification can move the place.")


class HandOutSerializer(serializers.Serializer[Any]):
    given = BooleanField(default=True)
    prize = CharField(default="", help_text="The prize that you saw. Any other gives 409.")


class PrizesView(ListAPIView[Any]):
    """List the entries that are due a prize, or were handed one. For the staff."""

    serializer_class = PrizeWinnerSerializer

    def get_queryset(self) -> Any:
        event = get_event(**self.kwargs)
        require_staff(get_actor(self.request), event, "see which prizes are handed out")
        return prize_winners(event)


class HandOutView(APIView):
    @endpoint(HandOutSerializer)
    def post(self, request: Request, data: Input, **ids: int) -> None:
        """Tick an entry's prize as handed out, or take the tick off."""
        hand_out_prize(get_entry(**ids).pk, by=get_actor(request), **data)


class PlacesFileView(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request, event_id: int) -> HttpResponse:
        """Download the places, with their prizes."""
        return places_file(request, event_id)
