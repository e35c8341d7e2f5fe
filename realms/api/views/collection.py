"""The API for your own collection, boosters and cosmetics."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.models import Player
from hall.api.base import Input, SignedInView, endpoint, read_input
from realms.api import serializers
from realms.api.serializers import LedgerEntrySerializer
from realms.cosmetics import COSMETICS
from realms.models import Inventory, LedgerEntry
from realms.odds import BOOSTER_SIZE
from realms.selectors.collection import booster_sets, holdings, ledger_of, scales_of, set_odds
from realms.services import collection


def _player(request: Request) -> Player:
    return get_actor(request).require_player("have a collection")


@extend_schema(parameters=[serializers.HoldingsQuerySerializer])
class HoldingsView(SignedInView, ListAPIView[Any]):
    """List your cards, boosters, cosmetics and Dragon Scales."""

    serializer_class = serializers.HoldingSerializer

    def get_queryset(self) -> Any:
        kind = read_input(serializers.HoldingsQuerySerializer, self.request)["kind"]
        return holdings(_player(self.request), kind)


class LedgerView(SignedInView, ListAPIView[Any]):
    """List everything that you received or gave, newest first."""

    serializer_class = LedgerEntrySerializer

    def get_queryset(self) -> Any:
        return ledger_of(_player(self.request))

    def get_serializer_context(self) -> dict[str, Any]:
        return {"player": get_actor(self.request).player}


class OpenBoosterView(APIView):
    @endpoint(serializers.KeyedSerializer, returns=LedgerEntrySerializer, status=201)
    def post(self, request: Request, data: Input, item_id: int) -> LedgerEntry:
        return collection.open_booster(item_id, **data, by=get_actor(request))


class GiftView(APIView):
    @endpoint(serializers.GiftSerializer, returns=LedgerEntrySerializer, status=201)
    def post(self, request: Request, data: Input, item_id: int) -> LedgerEntry:
        """Give copies of a card to another player."""
        return collection.give_cards(item_id, **data, by=get_actor(request))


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
    @endpoint(serializers.GrantSerializer, returns=LedgerEntrySerializer, status=201)
    def post(self, request: Request, data: Input) -> LedgerEntry:
        """Give each player `count` boosters. Only administrators may do this."""
        return collection.grant_boosters(
            data["players"], data["set"], data["count"], key=data["key"], by=get_actor(request)
        )


class CosmeticsView(ListAPIView[Any]):
    """List the cosmetics that Dragon Scales can buy."""

    serializer_class = serializers.CosmeticSerializer

    def get_queryset(self) -> Any:
        return COSMETICS


class BuyCosmeticView(APIView):
    @endpoint(returns=serializers.LockerSerializer)
    def post(self, request: Request, key: str) -> dict[str, Any]:
        """Buy a cosmetic, unless you already own it, and start using it."""
        collection.buy_cosmetic(key, by=get_actor(request))
        return _inventory(request)


class InventoryView(SignedInView):
    @endpoint(returns=serializers.LockerSerializer)
    def get(self, request: Request) -> dict[str, Any]:
        """Get your Dragon Scales, and the cosmetics that you use at the table."""
        return _inventory(request)

    @endpoint(serializers.LockerSerializer, returns=serializers.LockerSerializer)
    def patch(self, request: Request, data: Input) -> dict[str, Any]:
        """Choose your cosmetics. A blank value goes back to the plain one."""
        with transaction.atomic():
            for slot, key in data.items():
                collection.equip_cosmetic(slot, key, by=get_actor(request))
        return _inventory(request)


def _inventory(request: Request) -> dict[str, Any]:
    player = _player(request)
    inventory = Inventory.objects.filter(player=player).first() or Inventory()
    return vars(inventory) | {"scales": scales_of(player)}
