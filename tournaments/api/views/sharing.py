"""The calendar, and an event's results in the forms that are shared. All are open to anyone."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.views import APIView

from games.registry import game_choices
from hall.api.base import endpoint, read_input
from hall.api.defaults import AnyAccept
from tournaments.api.serializers.responses import EventSummarySerializer
from tournaments.forms.calendar import MONTH_FORMAT, MONTH_VALIDATORS
from tournaments.models import Event
from tournaments.selectors.calendar import month_of
from tournaments.selectors.lookups import get_event
from tournaments.sharing.discord_text import discord_text
from tournaments.sharing.downloads import SHARED_FILES, shared_file
from tournaments.sharing.results import shared_results
from tournaments.views.calendar import event_response, feed_response

_CALENDAR = {(200, "text/calendar"): OpenApiTypes.BINARY}
_FILES = {(200, kind.partition(";")[0]): OpenApiTypes.BINARY for _, kind in SHARED_FILES.values()}


class FeedQuerySerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(game_choices(), default="", allow_blank=True)


class MonthQuerySerializer(FeedQuerySerializer):
    month = serializers.DateField(
        required=False,
        input_formats=[MONTH_FORMAT, "iso-8601"],
        validators=MONTH_VALIDATORS,
        help_text="Such as 2027-03, or any day of it. By default, this month.",
    )


class DiscordTextSerializer(serializers.Serializer[Any]):
    content = serializers.CharField(help_text="One message, of 2,000 characters at most.")


@extend_schema(parameters=[MonthQuerySerializer])
class CalendarView(ListAPIView[Event]):
    """List the events that start in a month of the hall's time zone, the earliest first."""

    serializer_class = EventSummarySerializer

    def get_queryset(self) -> QuerySet[Event]:
        asked = read_input(MonthQuerySerializer, self.request)
        return month_of(asked.get("month")).events(asked["game"])


class CalendarFeedView(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(
        operation_id="calendar_feed", parameters=[FeedQuerySerializer], responses=_CALENDAR
    )
    def get(self, request: Request) -> HttpResponse:
        return feed_response(request, read_input(FeedQuerySerializer, request)["game"])


class EventCalendarView(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(operation_id="events_calendar_file", responses=_CALENDAR)
    def get(self, request: Request, event_id: int) -> HttpResponse:
        return event_response(request, event_id)


class DiscordTextView(APIView):
    @endpoint(returns=DiscordTextSerializer)
    def get(self, request: Request, event_id: int) -> dict[str, str]:
        """Return the results as a message in which no name is a mention, a link or markup."""
        return {"content": discord_text(shared_results(get_event(event_id)))}


class SharedFileView(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(
        operation_id="events_shared_file",
        parameters=[OpenApiParameter("name", str, "path", enum=list(SHARED_FILES))],
        responses=_FILES,
    )
    def get(self, request: Request, event_id: int, name: str) -> HttpResponse:
        """Download the standings as a picture, or the event as one page. Both are the public's."""
        return shared_file(request, event_id, name)
