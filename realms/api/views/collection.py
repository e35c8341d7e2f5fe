"""The API for your own collection, boosters and cosmetics."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.models import Player
from hall.api.base import SignedInView, read_input
from realms.api import serializers
from realms.api.serializers import LedgerEntrySerializer
from realms.cosmetics import COSMETICS
from realms.models import Inventory
from realms.odds import BOOSTER_SIZE
from realms.selectors.collection import booster_sets, holdings, ledger_of, scales_of, set_odds
from realms.services import collection


def _player(request: Request) -> Player:
    return get_actor(request).require_player("have a collection")


@extend_schema(parameters=[serializers.HoldingsQuerySerializer])
class HoldingsView(ListAPIView[Any]):
    """List your cards, boosters, cosmetics and Dragon Scales."""

    serializer_class = serializers.HoldingSerializer
    permission_classes = (IsAuthenticated,)

    def get_queryset(self) -> Any:
        kind = read_input(serializers.HoldingsQuerySerializer, self.request)["kind"]
        return holdings(_player(self.request), kind)


class LedgerView(ListAPIView[Any]):
    """List everything that you received or gave, newest first."""

    serializer_class = LedgerEntrySerializer
    permission_classes = (IsAuthenticated,)

    def get_queryset(self) -> Any:
        return ledger_of(_player(self.request))

    def get_serializer_context(self) -> dict[str, Any]:
        return {"player": get_actor(self.request).player}


class OpenBoosterView(APIView):
    @extend_schema(request=serializers.KeyedSerializer, responses={201: LedgerEntrySerializer})
    def post(self, request: Request, item_id: int) -> Response:
        data = read_input(serializers.KeyedSerializer, request)
        entry = collection.open_booster(item_id, **data, by=get_actor(request))
        return Response(LedgerEntrySerializer(entry).data, status=201)


class GiftView(APIView):
    @extend_schema(request=serializers.GiftSerializer, responses={201: LedgerEntrySerializer})
    def post(self, request: Request, item_id: int) -> Response:
        """Give copies of a card to another player."""
        data = read_input(serializers.GiftSerializer, request)
        entry = collection.give_cards(item_id, **data, by=get_actor(request))
        return Response(LedgerEntrySerializer(entry).data, status=201)


class BoostersView(ListAPIView[Any]):
    """List the sets that boosters come from, with their odds."""

    serializer_class = serializers.BoosterSerializer

    def get_queryset(self) -> Any:
        return booster_sets()

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return [
            vars(card_set) | {"set": card_set.pk, "size": BOOSTER_SIZE, "odds": set_odds(card_set)}
            for card_set in super().paginate_queryset(queryset) or ()
        ]


class GrantBoostersView(APIView):
    @extend_schema(request=serializers.GrantSerializer, responses={201: LedgerEntrySerializer})
    def post(self, request: Request) -> Response:
        """Give each player `count` boosters. Only administrators may do this."""
        data = read_input(serializers.GrantSerializer, request)
        entry = collection.grant_boosters(
            data["players"], data["set"], data["count"], key=data["key"], by=get_actor(request)
        )
        return Response(LedgerEntrySerializer(entry).data, status=201)


class CosmeticsView(ListAPIView[Any]):
    """List the cosmetics that Dragon Scales can buy."""

    serializer_class = serializers.CosmeticSerializer

    def get_queryset(self) -> Any:
        return COSMETICS


class BuyCosmeticView(APIView):
    @extend_schema(request=None, responses=serializers.LockerSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Buy a cosmetic, unless you already own it, and start using it."""
        collection.buy_cosmetic(key, by=get_actor(request))
        return _inventory_response(request)


class InventoryView(SignedInView):
    @extend_schema(responses=serializers.LockerSerializer)
    def get(self, request: Request) -> Response:
        """Get your Dragon Scales, and the cosmetics that you use at the table."""
        return _inventory_response(request)

    @extend_schema(request=serializers.LockerSerializer, responses=serializers.LockerSerializer)
    def patch(self, request: Request) -> Response:
        """Choose your cosmetics. A blank value goes back to the plain one."""
        with transaction.atomic():
            for slot, key in read_input(serializers.LockerSerializer, request).items():
                collection.equip_cosmetic(slot, key, by=get_actor(request))
        return _inventory_response(request)


def _inventory_response(request: Request) -> Response:
    player = _player(request)
    inventory = Inventory.objects.filter(player=player).first() or Inventory()
    data = vars(inventory) | {"scales": scales_of(player)}
    return Response(serializers.LockerSerializer(data).data)
