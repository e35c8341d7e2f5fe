"""The API's OpenAPI schema. It is cached, because it takes a second to build and is public."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiYamlRenderer
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

from hall import idempotency


@cache
def build_schema() -> dict[str, Any]:
    schema: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    for operations in schema["paths"].values():
        for method in operations.keys() - {"get"}:
            operations[method].setdefault("parameters", []).append(_key_parameter())
    return schema


def _key_parameter() -> dict[str, object]:
    return {
        "in": "header",
        "name": idempotency.HEADER,
        "description": "Yours to choose. A repeat with the same key gets the first answer again.",
        "schema": {"type": "string", "pattern": f"^{idempotency.KEY.pattern}$"},
    }


@cache
def _rendered(media_type: str) -> Any:
    renderer = OpenApiJsonRenderer if "json" in media_type else OpenApiYamlRenderer
    return renderer().render(build_schema(), renderer_context={})


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:
        media_type = request.accepted_renderer.media_type
        return HttpResponse(_rendered(media_type), f"{media_type}; charset=utf-8")
