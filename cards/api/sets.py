"""Sets, and the cards in them."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.api import serializers as shapes
from cards.api.serializers import checked
from cards.automation import program_of
from cards.images import MAX_IMAGE_BYTES
from cards.importing.rows import has_new_text
from cards.models import CardSet, Printing
from cards.selectors import Printed, contents_of, printed, report_of, visible_sets, with_sizes
from cards.services import editing, sets
from cards.views.sets import visible_set
from games.core.language.cards import PLAYS_AS


def _set_data(card_set: CardSet) -> Any:
    return shapes.CardSetSerializer(with_sizes(CardSet.objects.filter(pk=card_set.pk)).get()).data


def _card_data(each: Printed) -> dict[str, Any]:
    return {
        "id": each.printing.pk,
        "card": each.printing.card_id,
        "cells": each.cells,
        "image": each.image,
        "manual": each.card.manual,
        "plays_as": program_of(each.game, each.card),
        "stamp": each.stamp,
    }


def _visible_printing(request: Request, pk: int) -> Printing:
    printings = Printing.objects.live().filter(set__in=visible_sets(get_actor(request)))
    return get_object_or_404(printings, pk=pk)


class Sets(GenericAPIView[Any]):
    serializer_class = shapes.CardSetSerializer

    @extend_schema(
        operation_id="sets_list",
        parameters=[shapes.AnyGameQuery],
        responses=shapes.CardSetSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """Drafts are listed for card editors alone."""
        shown = with_sizes(visible_sets(get_actor(request)))
        if game := checked(shapes.AnyGameQuery, request.query_params).get("game"):
            shown = shown.filter(game=game.key)
        page = self.paginate_queryset(shown)
        return self.get_paginated_response(shapes.CardSetSerializer(page, many=True).data)

    @extend_schema(request=shapes.NewSetSerializer, responses={201: shapes.CardSetSerializer})
    def post(self, request: Request) -> Response:
        asked = checked(shapes.NewSetSerializer, request.data)
        return Response(_set_data(sets.create_set(**asked, by=get_actor(request))), status=201)


class OneSet(APIView):
    @extend_schema(responses=shapes.CardSetSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(_set_data(visible_set(request, pk)))

    @extend_schema(request=shapes.SetNameSerializer, responses=shapes.CardSetSerializer)
    def put(self, request: Request, pk: int) -> Response:
        card_set, asked = visible_set(request, pk), checked(shapes.SetNameSerializer, request.data)
        return Response(_set_data(sets.rename_set(card_set.pk, **asked, by=get_actor(request))))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        sets.remove_set(visible_set(request, pk).pk, by=get_actor(request))
        return Response(status=204)


class Report(APIView):
    @extend_schema(responses=shapes.SetReportSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The share of the set that is automatic, and the rest by cause."""
        return Response(shapes.SetReportSerializer(report_of(visible_set(request, pk))).data)


class Release(APIView):
    @extend_schema(request=None, responses=shapes.CardSetSerializer)
    def post(self, request: Request, pk: int) -> Response:
        released = sets.release_set(visible_set(request, pk).pk, by=get_actor(request))
        return Response(_set_data(released))


class Samples(APIView):
    @extend_schema(request=shapes.GameQuery, responses=shapes.CardSetSerializer)
    def post(self, request: Request) -> Response:
        """Brings back a sample set that was removed."""
        game = checked(shapes.GameQuery, request.data)["game"]
        return Response(_set_data(sets.restore_samples(game, by=get_actor(request))))


class SetCards(GenericAPIView[Any]):
    serializer_class = shapes.SetCardSerializer

    @extend_schema(responses=shapes.SetCardSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        card_set = visible_set(request, pk)
        every: Any = range(card_set.printings.live().count())
        places = self.paginate_queryset(every)
        page = contents_of(card_set, slice(places[0], places[-1] + 1)) if places else []
        return self.get_paginated_response(list(map(_card_data, page)))

    @extend_schema(request=shapes.CardEditSerializer, responses={201: shapes.SetCardSerializer})
    def post(self, request: Request, pk: int) -> Response:
        card_set, asked = visible_set(request, pk), checked(shapes.CardEditSerializer, request.data)
        saved = editing.save_card(card_set.pk, **asked, by=get_actor(request))
        return Response(_card_data(printed(saved)), status=201)


class OnePrinting(APIView):
    @extend_schema(responses=shapes.SetCardSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(_card_data(printed(_visible_printing(request, pk))))

    @extend_schema(request=shapes.CardEditSerializer, responses=shapes.SetCardSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Changes the cells that are given. A new rarity, kind or number makes a new id.

        A new `text` clears the `plays_as` of the old one, unless that is given too.
        """
        asked = checked(shapes.CardEditSerializer, request.data)
        return _change(request, pk, **asked)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        editing.remove_card(_visible_printing(request, pk).pk, by=get_actor(request))
        return Response(status=204)


class Picture(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=shapes.PictureSerializer, responses=shapes.SetCardSerializer)
    def put(self, request: Request, pk: int) -> Response:
        file = checked(shapes.PictureSerializer, request.data)["image"]
        return _change(request, pk, {}, image=file.read(MAX_IMAGE_BYTES + 1))

    @extend_schema(responses={200: shapes.SetCardSerializer})
    def delete(self, request: Request, pk: int) -> Response:
        return _change(request, pk, {}, image=b"")


def _change(
    request: Request, pk: int, cells: dict[str, str], stamp: str = "", **more: Any
) -> Response:
    present = printed(_visible_printing(request, pk))
    if PLAYS_AS.name in present.cells and has_new_text(present.cells | cells, present.cells):
        cells = {PLAYS_AS.name: ""} | cells
    saved = editing.save_card(
        present.printing.set_id,
        present.cells | cells,
        printing_id=pk,
        stamp=stamp or present.stamp,
        **more,
        by=get_actor(request),
    )
    return Response(_card_data(printed(saved)))
