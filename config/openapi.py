"""The API's schema. Working it out takes a second and anyone may ask, so that is done once."""

from functools import cache

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


@cache
def schema() -> object:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


@cache
def _rendered(renderer: type[BaseRenderer]) -> bytes | str:
    return renderer().render(schema(), renderer_context={})


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponse:  # type: ignore[override]
        renderer = request.accepted_renderer
        return HttpResponse(_rendered(type(renderer)), f"{renderer.media_type}; charset=utf-8")
