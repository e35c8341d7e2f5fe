"""The API for what an event shares with the others in the room."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.serializers import CharField, IntegerField, ListField
from rest_framework.views import APIView

from accounts.actors import get_actor
from hall.api.base import endpoint
from tournaments.access import require_staff
from tournaments.selectors.clashes import Clashes, clashes_of
from tournaments.selectors.lookups import get_event
from tournaments.selectors.rounds import last_round


class SharedPlayerSerializer(serializers.Serializer[Any]):
    name = CharField()
    entry = IntegerField(source="entry_id", help_text="Their entry in this event.")


class ClashSerializer(serializers.Serializer[Any]):
    event = IntegerField(source="event_id")
    name = CharField()
    tables = ListField(child=IntegerField())
    players = SharedPlayerSerializer(many=True)


class ClashesSerializer(serializers.Serializer[Any]):
    clashes = ClashSerializer(source="others", many=True)
    free_from = IntegerField(allow_null=True, help_text="A `first_table` that would not clash.")


class ClashesView(APIView):
    @endpoint(returns=ClashesSerializer)
    def get(self, request: Request, event_id: int) -> Clashes:
        """Get the tables and the players that are also in another running event. For the staff."""
        event = get_event(event_id)
        require_staff(get_actor(request), event, "see its clashes")
        round = last_round(event)
        return clashes_of(round) if round and not event.finished else Clashes([], None)
