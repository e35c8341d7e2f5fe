from functools import partial

import msgspec
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from cards import exporting
from cards.access import get_visible_set
from cards.api.serializers.cards import GameQuerySerializer
from cards.api.serializers.sets import CardFileSerializer, CardImportSerializer
from cards.importing.detection import MAX_UPLOAD_BYTES, open_bytes
from cards.importing.mapping import ImportChoices
from cards.services.importing import import_cards
from hall.api.base import read_input

_FILE_RESPONSES = {
    (200, media.partition(";")[0]): OpenApiTypes.BINARY
    for _, media in exporting.FILE_KINDS.values()
}


class CardImportView(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=CardFileSerializer, responses=CardImportSerializer)
    def post(self, request: Request) -> Response:
        """Import all rows or none. If any row has an error, the same report comes with 400."""
        values = read_input(CardFileSerializer, request)
        try:
            choices = msgspec.convert(values, ImportChoices)
        except msgspec.ValidationError as error:
            raise ValidationError(f"{error}.") from error
        limit_slow_request(request)
        data = values["file"].read(MAX_UPLOAD_BYTES + 1)
        given = {
            n: values[n] for n in values.keys() & {"name", "note", "dated", "dry_run", "revision"}
        }
        by, opener = get_actor(request), partial(open_bytes, data)
        summary = import_cards(values["game"], values["set"], opener, choices, **given, by=by)
        status = 400 if summary.errors else 200
        return Response(CardImportSerializer(summary).data, status=status)


class SetExportView(APIView):
    @extend_schema(operation_id="sets_export", responses=_FILE_RESPONSES)
    def get(self, request: Request, pk: int, kind: str) -> HttpResponse:
        """Download a set. `kind` is csv, xlsx, json, or zip (which includes the pictures)."""
        card_set = get_visible_set(request, pk)
        limit_slow_request(request)
        return exporting.export_set(card_set, kind)


class CardTemplateView(APIView):
    @extend_schema(
        operation_id="cards_template", parameters=[GameQuerySerializer], responses=_FILE_RESPONSES
    )
    def get(self, request: Request, kind: str) -> HttpResponse:
        game = read_input(GameQuerySerializer, request)["game"]
        return exporting.export_template(game, kind)
