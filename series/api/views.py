"""The API for series, and for running an event again."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from files.names import normalize_name
from hall.api.base import Input, endpoint, read_input
from hall.api.defaults import AnyAccept
from series.api import serializers
from series.models import Series
from series.selectors import standings
from series.selectors.regulars import regulars_for
from series.selectors.series import events_of, get_series
from series.services import finals, repeating
from series.services import series as services
from series.views.public import export
from tournaments.access import require_organiser
from tournaments.models import Event
from tournaments.selectors.events import entries_of, events_with_size
from tournaments.selectors.lookups import get_event


@extend_schema(methods=["GET"], parameters=[serializers.SeriesFilterSerializer])
class SeriesListView(ListAPIView[Any]):
    """List the series, the newest first."""

    serializer_class = serializers.SeriesSerializer

    def get_queryset(self) -> Any:
        wanted = read_input(serializers.SeriesFilterSerializer, self.request)
        found = Series.objects.all()
        if "name" in wanted:
            found = found.filter(key=normalize_name(wanted["name"]))
        return found.filter(parts__event=wanted["event"]) if "event" in wanted else found

    @endpoint(serializers.SeriesSerializer, returns=serializers.SeriesSerializer, status=201)
    def post(self, request: Request, data: Input) -> Series:
        """Create a series. Only `name` is required."""
        return services.create_series(by=get_actor(request), **data)


class SeriesView(APIView):
    @endpoint(returns=serializers.SeriesSerializer)
    def get(self, request: Request, series_id: int) -> Series:
        return get_series(series_id)

    @extend_schema(
        request=serializers.SeriesChangeSerializer, responses=serializers.SeriesSerializer
    )
    def patch(self, request: Request, series_id: int) -> Response:
        settings = read_input(serializers.SeriesChangeSerializer, request, partial=True)
        series = services.update_series(get_series(series_id).pk, by=get_actor(request), **settings)
        return Response(serializers.SeriesSerializer(series).data)

    @endpoint()
    def delete(self, request: Request, series_id: int) -> None:
        """Delete a series. Its events stay."""
        services.delete_series(get_series(series_id).pk, by=get_actor(request))


@extend_schema(parameters=[serializers.SeriesStandingsFilterSerializer])
class SeriesStandingsView(ListAPIView[Any]):
    """List the table, from the top."""

    serializer_class = serializers.SeriesStandingSerializer

    def get_queryset(self) -> Any:
        best = read_input(serializers.SeriesStandingsFilterSerializer, self.request).get("best")
        series = get_series(**self.kwargs)
        return standings.table_of(series, best) if best else standings.shared_table(series)


class SeriesScoresView(ListAPIView[Any]):
    """List what each event gave one player, the earliest first."""

    serializer_class = serializers.EventScoreSerializer

    def get_queryset(self) -> Any:
        series, player = get_series(self.kwargs["series_id"]), self.kwargs["player_id"]
        rows = [row for row, _ in standings.shared_table(series) if row.player == player]
        scores = standings.scores_of(series, standings.counting_events(series), rows)
        return [score for own in scores for score in own if score]


class SeriesExportView(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request, series_id: int) -> HttpResponse:
        """Download the table, with a column for each event."""
        return export(request, series_id)


class SeriesEventsView(ListAPIView[Any]):
    """List a series' events, the latest first."""

    serializer_class = serializers.SeriesEventSerializer

    def get_queryset(self) -> Any:
        return events_of(get_series(**self.kwargs))

    @endpoint(serializers.AddedEventSerializer, returns=serializer_class, status=201)
    def post(self, request: Request, data: Input, series_id: int) -> Event:
        """Add an event that you organise, or change whether it is a final."""
        series, event = get_series(series_id), get_event(data["event"])
        services.add_event(series, event.pk, by=get_actor(request), final=data["final"])
        return events_of(series).get(pk=event.pk)


class SeriesEventView(APIView):
    @endpoint()
    def delete(self, request: Request, series_id: int, event_id: int) -> None:
        """Take an event out of the series."""
        services.remove_event(get_series(series_id), get_event(event_id).pk, by=get_actor(request))


class SeriesFinalView(APIView):
    @endpoint(serializers.NewFinalSerializer, returns=serializers.SeriesEventSerializer, status=201)
    def post(self, request: Request, data: Input, series_id: int) -> Event:
        """Create a final like the latest event, seeded by the table. It gives no points."""
        series = get_series(series_id)
        final = finals.create_final(series, by=get_actor(request), **data)
        return events_of(series).get(pk=final.pk)


class RunAgainView(APIView):
    @endpoint(
        serializers.RunAgainSerializer, returns=serializers.CopiedEventsSerializer, status=201
    )
    def post(self, request: Request, data: Input, event_id: int) -> Input:
        """Copy an event's settings and staff for so many weeks. The regulars enter the first."""
        copies = repeating.run_again(get_event(event_id).pk, by=get_actor(request), **data)
        return {"events": events_with_size().filter(pk__in=[c.pk for c in copies]).reverse()}


class RegularsView(ListAPIView[Any]):
    """List those who came to the latest events of its series or its game, and are not entered."""

    serializer_class = serializers.RegularSerializer

    def get_queryset(self) -> Any:
        event = get_event(**self.kwargs)
        require_organiser(get_actor(self.request), event, "see its regulars")
        return regulars_for(event)

    @endpoint(
        serializers.ChosenRegularsSerializer,
        returns=serializers.EnteredRegularsSerializer,
        status=201,
    )
    def post(self, request: Request, data: Input, event_id: int) -> Input:
        """Enter players by their ids, all or none."""
        event = get_event(event_id)
        made = repeating.enter_regulars(event.pk, data["regulars"], by=get_actor(request))
        return {"entered": entries_of(event).filter(pk__in=[entry.pk for entry in made])}
