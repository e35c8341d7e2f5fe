"""The API for deck checks, and for all of an event's lists."""

from typing import Any

from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.actors import Actor, get_actor
from hall.api.base import Input, endpoint, read_input
from tournaments.access import require_list_reader
from tournaments.api.serializers.judging import (
    CheckOutcomesSerializer,
    DeckCheckSerializer,
    ListOrderSerializer,
    ListSheetSerializer,
    TableCheckSerializer,
)
from tournaments.models import Pairing
from tournaments.selectors.deck_checks import checks_at, checks_of, minutes_owed
from tournaments.selectors.list_sheets import list_sheets, sheets_at
from tournaments.selectors.lookups import get_event, get_pairing
from tournaments.services import deck_checks


class DeckChecksView(ListAPIView[Any]):
    """List the deck checks, one for each entry, the latest first. For judges who do not play."""

    serializer_class = DeckCheckSerializer

    def get_queryset(self) -> Any:
        event = get_event(**self.kwargs)
        require_list_reader(get_actor(self.request), event, "check decks")
        return checks_of(event)

    @endpoint(returns=TableCheckSerializer, status=201)
    def post(self, request: Request, event_id: int) -> Input:
        """Draw a table of the current round, and begin its check."""
        by = get_actor(request)
        return _table_check(deck_checks.check_random_table(get_event(event_id).pk, by=by), by)


class TableCheckView(APIView):
    @endpoint(returns=TableCheckSerializer)
    def get(self, request: Request, event_id: int, table_id: int) -> Input:
        """Get the table's check, with the lists that are played there."""
        by = get_actor(request)
        require_list_reader(by, get_event(event_id), "check decks")
        return _table_check(get_pairing(event_id, table_id), by)

    @endpoint(returns=TableCheckSerializer)
    def post(self, request: Request, event_id: int, table_id: int) -> Input:
        """Begin the check of this table."""
        by = get_actor(request)
        return _table_check(deck_checks.check_table(get_pairing(event_id, table_id).pk, by=by), by)

    @endpoint(CheckOutcomesSerializer, returns=TableCheckSerializer)
    def put(self, request: Request, data: Input, event_id: int, table_id: int) -> Input:
        """Record or correct the outcome for every entry at the table."""
        pairing, by = get_pairing(event_id, table_id), get_actor(request)
        found = {each["entry"]: (each["outcome"], each["note"]) for each in data["checks"]}
        if len(found) < len(data["checks"]):
            raise ValidationError({"checks": "Name each entry only once."})
        deck_checks.record_check(pairing.pk, found, by=by)
        return _table_check(pairing, by)

    @endpoint()
    def delete(self, request: Request, event_id: int, table_id: int) -> None:
        """Call off a check that has no outcome yet."""
        deck_checks.call_off_check(get_pairing(event_id, table_id).pk, by=get_actor(request))


@extend_schema(parameters=[ListOrderSerializer])
class DeckListsView(ListAPIView[Any]):
    """List the registered decks of all who are playing. For the staff who may read them."""

    serializer_class = ListSheetSerializer

    def get_queryset(self) -> Any:
        by_table = read_input(ListOrderSerializer, self.request)["by"] == "table"
        return list_sheets(get_event(**self.kwargs), by=get_actor(self.request), by_table=by_table)


def _table_check(pairing: Pairing, by: Actor) -> Input:
    checks = list((checks_of(pairing.round.event).filter(pk__in=checks_at(pairing))).reverse())
    return {
        "table_id": pairing.pk,
        "checks": checks,
        "lists": [sheet for each in checks for sheet in sheets_at(pairing, each.entry, by=by)],
        "minutes": minutes_owed(checks) if checks else 0,
    }
