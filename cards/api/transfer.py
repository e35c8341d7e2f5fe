"""Files of cards, in and out."""

from functools import partial

import msgspec
from django.core.exceptions import ValidationError
from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from cards import exporting
from cards.api import serializers as shapes
from cards.api.serializers import checked
from cards.importing.mapping import Choices
from cards.importing.opening import MAX_UPLOAD_BYTES, open_bytes
from cards.services.importing import import_cards
from cards.views.sets import as_response, visible_set

_A_FILE = {
    (200, media.partition(";")[0]): OpenApiTypes.BINARY for _, media in exporting.KINDS.values()
}


class Import(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=shapes.CardFileSerializer, responses=shapes.CardImportSerializer)
    def post(self, request: Request) -> Response:
        """All rows or none. With any row in error it answers 400, in the same shape."""
        asked = checked(shapes.CardFileSerializer, request.data)
        try:
            choices = msgspec.convert(asked, Choices)
        except msgspec.ValidationError as error:
            raise ValidationError(f"{error}.") from error
        limit_slow_request(request)
        summary = import_cards(
            asked["game"],
            asked["set"],
            partial(open_bytes, asked["file"].read(MAX_UPLOAD_BYTES + 1)),
            choices,
            name=asked["name"],
            note=asked["note"],
            dated=asked.get("dated"),
            dry_run=asked["dry_run"],
            revision=asked.get("revision"),
            by=get_actor(request),
        )
        status = 400 if summary.errors else 200
        return Response(shapes.CardImportSerializer(summary).data, status=status)


class Export(APIView):
    @extend_schema(operation_id="sets_export", responses=_A_FILE)
    def get(self, request: Request, pk: int, kind: str) -> FileResponse:
        """`kind` is csv, xlsx, json, or zip, which has the pictures too."""
        card_set = visible_set(request, pk)
        limit_slow_request(request)
        return as_response(exporting.export_set(card_set, kind))


class Template(APIView):
    @extend_schema(operation_id="cards_template", parameters=[shapes.GameQuery], responses=_A_FILE)
    def get(self, request: Request, kind: str) -> FileResponse:
        game = checked(shapes.GameQuery, request.query_params)["game"]
        return as_response(exporting.template(game, kind))
