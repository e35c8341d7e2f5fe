"""What the event API's views share."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers, status, viewsets
from rest_framework.response import Response

from accounts.actors import Actor, get_actor
from tournaments.models import Entry, Event
from tournaments.selectors.events import entries_of

Shape = type[serializers.BaseSerializer[Any]]


class Resource(viewsets.GenericViewSet[Any]):
    """An event, or something under its address."""

    lookup_value_converter = "int"

    @property
    def by(self) -> Actor:
        return get_actor(self.request)

    @cached_property
    def event(self) -> Event:
        return get_object_or_404(Event, pk=self.kwargs["event_id"])

    @cached_property
    def entry(self) -> Entry:
        return get_object_or_404(entries_of(self.event), pk=self.kwargs["entry_id"])

    def given(self, shape: Shape, **options: Any) -> dict[str, Any]:
        """The request's body, or for a GET its query, once it is valid."""
        request = self.request
        data = request.query_params if request.method in ("GET", "HEAD") else request.data
        serializer = shape(data=data, **options)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def one(self, thing: object, *, created: bool = False) -> Response:
        code = status.HTTP_201_CREATED if created else status.HTTP_200_OK
        return Response(self.get_serializer(thing).data, status=code)

    def paged(self, things: Iterable[Any], shape: Shape | None = None) -> Response:
        page = self.paginate_queryset(things)  # type: ignore[arg-type]
        listed = (shape or self.get_serializer_class())(page, many=True)
        return self.get_paginated_response(listed.data)


def no_content() -> Response:
    return Response(status=status.HTTP_204_NO_CONTENT)
