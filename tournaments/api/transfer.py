"""An event into a file, and out of one."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from games.registry import get_game
from tournaments.results import MAX_BYTES
from tournaments.selectors.exports import MEDIA_TYPES
from tournaments.services.imports import MAX_UPLOADED_MATCHES, import_event
from tournaments.views.import_export import export


class EventImportSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    file = serializers.FileField(required=False, help_text="CSV, a workbook, or an exported event.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Or its text.")
    name = serializers.CharField(max_length=100, default="", allow_blank=True)
    rated = serializers.BooleanField(default=False)
    pair = serializers.BooleanField(default=False, help_text="Pair one more round, as a preview.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError({"file": "Give a file or its text: one of the two."})
        return attrs


class ImportedStandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    points = serializers.IntegerField()
    omw = serializers.FloatField()
    gw = serializers.FloatField()
    ogw = serializers.FloatField()


class ImportedTableSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    players = serializers.ListField(child=serializers.CharField())


class ImportedEventSerializer(serializers.Serializer[Any]):
    event = serializers.IntegerField()
    standings = ImportedStandingSerializer(many=True)
    pairings = ImportedTableSerializer(many=True)
    byes = serializers.ListField(child=serializers.CharField())
    newcomers = serializers.ListField(child=serializers.CharField())
    warnings = serializers.ListField(child=serializers.CharField())


class EventImportView(APIView):
    @extend_schema(request=EventImportSerializer, responses={201: ImportedEventSerializer})
    def post(self, request: Request) -> Response:
        """Makes an event from past results, finding its players by name."""
        asked = EventImportSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        given, file = asked.validated_data, asked.validated_data.get("file")
        limit_slow_request(request)
        imported = import_event(
            file.read(MAX_BYTES + 1) if file else given["text"].encode(),
            get_game(given["game"]),
            by=get_actor(request),
            name=given["name"],
            filename=file.name if file else "",
            rated=given["rated"],
            pair=given["pair"],
            most_matches=MAX_UPLOADED_MATCHES,
        )
        return Response(ImportedEventSerializer(imported.summary()).data, status=201)


class EventExportView(APIView):
    @extend_schema(
        parameters=[OpenApiParameter("kind", location="path", enum=list(MEDIA_TYPES))],
        responses={
            (200, "text/csv"): OpenApiTypes.STR,
            (200, MEDIA_TYPES["json"]): OpenApiTypes.OBJECT,
        },
    )
    def get(self, request: Request, event_id: int, kind: str) -> HttpResponse:
        """The published rounds, as a file that imports again. Hidden deck lists stay hidden."""
        return export(request, event_id, kind)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The address says which kind is wanted, so `Accept: text/csv` is no reason to refuse."""
        return super().perform_content_negotiation(request, force=True)
