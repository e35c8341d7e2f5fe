from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.access import get_visible_set
from cards.api.serializers import sets as serializers
from cards.api.serializers.cards import GameFilterSerializer, GameQuerySerializer
from cards.automation import describe_program
from cards.images import MAX_IMAGE_BYTES
from cards.importing.rows import has_new_text
from cards.models import CardSet, Printing
from cards.selectors import (
    PrintedCard,
    contents_of,
    get_printed_card,
    report_of,
    visible_sets,
    with_sizes,
)
from cards.services import editing, sets
from games.core.language.cards import PLAYS_AS
from hall.api.base import paginate, read_input


def _set_data(card_set: CardSet) -> Any:
    return serializers.CardSetSerializer(
        with_sizes(CardSet.objects.filter(pk=card_set.pk)).get()
    ).data


def _card_data(each: PrintedCard) -> dict[str, Any]:
    return {
        "id": each.printing.pk,
        "card": each.printing.card_id,
        "cells": each.cells,
        "image": each.image,
        "manual": each.card.manual,
        "plays_as": describe_program(each.game, each.card),
        "stamp": each.stamp,
    }


def _visible_printing(request: Request, pk: int) -> Printing:
    printings = Printing.objects.live().filter(set__in=visible_sets(get_actor(request)))
    return get_object_or_404(printings, pk=pk)


class SetsView(GenericAPIView[Any]):
    serializer_class = serializers.CardSetSerializer

    @extend_schema(
        operation_id="sets_list",
        parameters=[GameFilterSerializer],
        responses=serializers.CardSetSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the sets. Only card editors see drafts."""
        listed = with_sizes(visible_sets(get_actor(request)))
        if game := read_input(GameFilterSerializer, request).get("game"):
            listed = listed.filter(game=game.key)
        return paginate(request, listed, serializers.CardSetSerializer)

    @extend_schema(
        request=serializers.NewSetSerializer, responses={201: serializers.CardSetSerializer}
    )
    def post(self, request: Request) -> Response:
        values = read_input(serializers.NewSetSerializer, request)
        return Response(_set_data(sets.create_set(**values, by=get_actor(request))), status=201)


class CardSetView(APIView):
    @extend_schema(responses=serializers.CardSetSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(_set_data(get_visible_set(request, pk)))

    @extend_schema(request=serializers.SetNameSerializer, responses=serializers.CardSetSerializer)
    def put(self, request: Request, pk: int) -> Response:
        card_set, values = (
            get_visible_set(request, pk),
            read_input(serializers.SetNameSerializer, request),
        )
        return Response(_set_data(sets.rename_set(card_set.pk, **values, by=get_actor(request))))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        sets.remove_set(get_visible_set(request, pk).pk, by=get_actor(request))
        return Response(status=204)


class SetReportView(APIView):
    @extend_schema(responses=serializers.SetReportSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Return the share of automatic cards, and the manual cards grouped by cause."""
        return Response(
            serializers.SetReportSerializer(report_of(get_visible_set(request, pk))).data
        )


class SetReleaseView(APIView):
    @extend_schema(request=None, responses=serializers.CardSetSerializer)
    def post(self, request: Request, pk: int) -> Response:
        released = sets.release_set(get_visible_set(request, pk).pk, by=get_actor(request))
        return Response(_set_data(released))


class SampleSetView(APIView):
    @extend_schema(request=GameQuerySerializer, responses=serializers.CardSetSerializer)
    def post(self, request: Request) -> Response:
        """Restore a sample set that was removed."""
        game = read_input(GameQuerySerializer, request)["game"]
        return Response(_set_data(sets.restore_samples(game, by=get_actor(request))))


class SetCardsView(GenericAPIView[Any]):
    serializer_class = serializers.SetCardSerializer

    @extend_schema(responses=serializers.SetCardSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        card_set = get_visible_set(request, pk)
        every: Any = range(card_set.printings.live().count())
        places = self.paginate_queryset(every)
        page = contents_of(card_set, slice(places[0], places[-1] + 1)) if places else []
        return self.get_paginated_response(list(map(_card_data, page)))

    @extend_schema(
        request=serializers.CardEditSerializer, responses={201: serializers.SetCardSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        card_set, values = (
            get_visible_set(request, pk),
            read_input(serializers.CardEditSerializer, request),
        )
        saved = editing.save_card(card_set.pk, **values, by=get_actor(request))
        return Response(_card_data(get_printed_card(saved)), status=201)


class PrintingView(APIView):
    @extend_schema(responses=serializers.SetCardSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(_card_data(get_printed_card(_visible_printing(request, pk))))

    @extend_schema(request=serializers.CardEditSerializer, responses=serializers.SetCardSerializer)
    def patch(self, request: Request, pk: int) -> Response:
        """Change the given cells. A new rarity, kind or number gives the printing a new id.

        A new `text` clears `plays_as`, unless `plays_as` is given too.
        """
        values = read_input(serializers.CardEditSerializer, request)
        return _change(request, pk, **values)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        editing.remove_card(_visible_printing(request, pk).pk, by=get_actor(request))
        return Response(status=204)


class PrintingImageView(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=serializers.PictureSerializer, responses=serializers.SetCardSerializer)
    def put(self, request: Request, pk: int) -> Response:
        file = read_input(serializers.PictureSerializer, request)["image"]
        return _change(request, pk, {}, image=file.read(MAX_IMAGE_BYTES + 1))

    @extend_schema(responses={200: serializers.SetCardSerializer})
    def delete(self, request: Request, pk: int) -> Response:
        return _change(request, pk, {}, image=b"")


def _change(
    request: Request, pk: int, cells: dict[str, str], stamp: str = "", **more: Any
) -> Response:
    present = get_printed_card(_visible_printing(request, pk))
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
    return Response(_card_data(get_printed_card(saved)))
