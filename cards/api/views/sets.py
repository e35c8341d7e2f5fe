from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from cards.access import get_visible_set
from cards.api.dry_runs import offers_dry_run
from cards.api.serializers import sets as serializers
from cards.api.serializers.cards import GameFilterSerializer, GameQuerySerializer
from cards.automation import SetReport, describe_program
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
from hall.api.base import Input, endpoint, read_input


def _with_size(card_set: CardSet) -> CardSet:
    return with_sizes(CardSet.objects.filter(pk=card_set.pk)).get()


def card_data(each: PrintedCard) -> dict[str, Any]:
    return {
        "id": each.printing.pk,
        "card": each.printing.card_id,
        "cells": each.cells,
        "image": each.image,
        "manual": each.card.manual,
        "plays_as": describe_program(each.game, each.card),
        "stamp": each.stamp,
    }


def page_of_contents(view: GenericAPIView[Any], card_set: CardSet) -> list[PrintedCard]:
    every: Any = range(card_set.printings.live().count())
    places = view.paginate_queryset(every)
    return contents_of(card_set, slice(places[0], places[-1] + 1)) if places else []


def _visible_printing(request: Request, pk: int) -> Printing:
    printings = Printing.objects.live().filter(set__in=visible_sets(get_actor(request)))
    return get_object_or_404(printings, pk=pk)


@extend_schema(methods=["GET"], parameters=[GameFilterSerializer])
class SetsView(ListAPIView[CardSet]):
    """List the sets. Only card editors see drafts."""

    serializer_class = serializers.CardSetSerializer

    def get_queryset(self) -> QuerySet[CardSet]:
        listed = with_sizes(visible_sets(get_actor(self.request)))
        game = read_input(GameFilterSerializer, self.request).get("game")
        return listed.filter(game=game.key) if game else listed

    @endpoint(serializers.NewSetSerializer, returns=serializers.CardSetSerializer, status=201)
    def post(self, request: Request, data: Input) -> CardSet:
        return _with_size(sets.create_set(**data, by=get_actor(request)))


class CardSetView(APIView):
    @endpoint(returns=serializers.CardSetSerializer)
    def get(self, request: Request, pk: int) -> CardSet:
        return _with_size(get_visible_set(request, pk))

    @extend_schema(request=serializers.SetRenameSerializer, responses=serializers.CardSetSerializer)
    def put(self, request: Request, pk: int) -> Response:
        card_set = get_visible_set(request, pk)
        data = read_input(serializers.SetRenameSerializer, request)
        renamed = sets.rename_set(card_set.pk, **data, by=get_actor(request))
        return Response(serializers.CardSetSerializer(_with_size(renamed)).data)

    @offers_dry_run
    @endpoint()
    def delete(self, request: Request, pk: int) -> None:
        sets.remove_set(get_visible_set(request, pk).pk, by=get_actor(request))


class SetReportView(APIView):
    @endpoint(returns=serializers.SetReportSerializer)
    def get(self, request: Request, pk: int) -> SetReport:
        """Return the share of automatic cards, and the manual cards grouped by cause."""
        return report_of(get_visible_set(request, pk))


class SetReleaseView(APIView):
    @offers_dry_run
    @endpoint(returns=serializers.CardSetSerializer)
    def post(self, request: Request, pk: int) -> CardSet:
        return _with_size(sets.release_set(get_visible_set(request, pk).pk, by=get_actor(request)))


class SampleSetView(APIView):
    @offers_dry_run
    @endpoint(GameQuerySerializer, returns=serializers.CardSetSerializer)
    def post(self, request: Request, data: Input) -> CardSet:
        """Restore a sample set that was removed."""
        return _with_size(sets.restore_samples(data["game"], by=get_actor(request)))


class SetCardsView(GenericAPIView[Any]):
    serializer_class = serializers.SetCardSerializer

    @extend_schema(responses=serializers.SetCardSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        page = page_of_contents(self, get_visible_set(request, pk))
        return self.get_paginated_response(list(map(card_data, page)))

    @offers_dry_run
    @extend_schema(
        request=serializers.CardEditSerializer, responses={201: serializers.SetCardSerializer}
    )
    def post(self, request: Request, pk: int) -> Response:
        card_set = get_visible_set(request, pk)
        data = read_input(serializers.CardEditSerializer, request)
        saved = editing.save_card(card_set.pk, **data, by=get_actor(request))
        return Response(card_data(get_printed_card(saved)), status=201)


class PrintingView(APIView):
    @endpoint(returns=serializers.SetCardSerializer)
    def get(self, request: Request, pk: int) -> dict[str, Any]:
        return card_data(get_printed_card(_visible_printing(request, pk)))

    @offers_dry_run
    @endpoint(serializers.CardEditSerializer, returns=serializers.SetCardSerializer)
    def patch(self, request: Request, data: Input, pk: int) -> dict[str, Any]:
        """Change the given cells. A new rarity, kind or number gives the printing a new id.

        A new `text` clears `plays_as`, unless `plays_as` is given too.
        """
        return _change(request, pk, **data)

    @offers_dry_run
    @endpoint()
    def delete(self, request: Request, pk: int) -> None:
        editing.remove_card(_visible_printing(request, pk).pk, by=get_actor(request))


class PrintingImageView(APIView):
    @offers_dry_run
    @extend_schema(request={"multipart/form-data": serializers.PictureSerializer})
    @endpoint(serializers.PictureSerializer, returns=serializers.SetCardSerializer)
    def put(self, request: Request, data: Input, pk: int) -> dict[str, Any]:
        return _change(request, pk, {}, image=data["image"].read(MAX_IMAGE_BYTES + 1))

    @offers_dry_run
    @endpoint(returns=serializers.SetCardSerializer)
    def delete(self, request: Request, pk: int) -> dict[str, Any]:
        return _change(request, pk, {}, image=b"")


def _change(
    request: Request, pk: int, cells: dict[str, str], stamp: str = "", **more: Any
) -> dict[str, Any]:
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
    return card_data(get_printed_card(saved))
