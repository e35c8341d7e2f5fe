"""What you own. Nobody else's collection is shown."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.models import Player
from cards.models import CardSet
from games.registry import get_game
from hall.api.base import read_input
from ratings.api import Listing
from realms.api import serializers as shapes
from realms.api.serializers import LedgerEntrySerializer
from realms.cosmetics import COSMETICS
from realms.models import Inventory
from realms.odds import BOOSTER_SIZE, rarity_odds
from realms.selectors.collection import (
    booster_pool,
    booster_sets,
    holdings,
    ledger_entries_of,
    scales_of,
)
from realms.services import collection, shop


def _player(request: Request) -> Player:
    return get_actor(request).require_player("have a collection")


class HoldingsView(Listing):
    serializer_class = shapes.HoldingSerializer
    permission_classes = (IsAuthenticated,)

    @extend_schema(
        parameters=[shapes.HoldingsQuerySerializer], responses=serializer_class(many=True)
    )
    def get(self, request: Request) -> Response:
        """Your cards, boosters, cosmetics and Dragon Scales."""
        kind = read_input(shapes.HoldingsQuerySerializer, request)["kind"]
        return self.paged(holdings(_player(request), kind))


class LedgerView(Listing):
    serializer_class = LedgerEntrySerializer
    permission_classes = (IsAuthenticated,)

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """All that you were given and gave, the latest first."""
        return self.paged(ledger_entries_of(_player(request)))

    def get_serializer_context(self) -> dict[str, Any]:
        return {"player": get_actor(self.request).player}


class OpenBoosterView(APIView):
    @extend_schema(request=shapes.KeyedSerializer, responses={201: LedgerEntrySerializer})
    def post(self, request: Request, item_id: int) -> Response:
        data = read_input(shapes.KeyedSerializer, request)
        entry = collection.open_booster(item_id, **data, by=get_actor(request))
        return Response(LedgerEntrySerializer(entry).data, status=201)


class GiftView(APIView):
    @extend_schema(request=shapes.GiftSerializer, responses={201: LedgerEntrySerializer})
    def post(self, request: Request, item_id: int) -> Response:
        """Gives copies of a card to another player."""
        data = read_input(shapes.GiftSerializer, request)
        entry = collection.give_cards(item_id, **data, by=get_actor(request))
        return Response(LedgerEntrySerializer(entry).data, status=201)


class BoostersView(Listing):
    serializer_class = shapes.BoosterSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """The sets that boosters come from, with their odds."""
        return self.paged(booster_sets(), lambda sets: [self._booster(each) for each in sets])

    @staticmethod
    def _booster(card_set: CardSet) -> dict[str, Any]:
        game = get_game(card_set.game)
        odds = rarity_odds(game.schema.rarities, booster_pool(game, card_set.code))
        return vars(card_set) | {"set": card_set.pk, "size": BOOSTER_SIZE, "odds": odds}


class GrantBoostersView(APIView):
    @extend_schema(request=shapes.GrantSerializer, responses={201: LedgerEntrySerializer})
    def post(self, request: Request) -> Response:
        """For administrators: so many boosters to each player."""
        data = read_input(shapes.GrantSerializer, request)
        entry = collection.grant_boosters(
            data["players"], data["set"], data["count"], key=data["key"], by=get_actor(request)
        )
        return Response(LedgerEntrySerializer(entry).data, status=201)


class CosmeticsView(Listing):
    serializer_class = shapes.CosmeticSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """What Dragon Scales buy."""
        return self.paged(COSMETICS)


class BuyCosmeticView(APIView):
    @extend_schema(request=None, responses=shapes.LockerSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Buys it, unless you own it, and puts it on."""
        shop.buy_cosmetic(key, by=get_actor(request))
        return _inventory_response(request)


class InventoryView(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(responses=shapes.LockerSerializer)
    def get(self, request: Request) -> Response:
        """Your Dragon Scales, and the cosmetics that you show at the table."""
        return _inventory_response(request)

    @extend_schema(request=shapes.LockerSerializer, responses=shapes.LockerSerializer)
    def patch(self, request: Request) -> Response:
        """A blank takes a cosmetic off."""
        with transaction.atomic():
            for slot, key in read_input(shapes.LockerSerializer, request).items():
                shop.equip_cosmetic(slot, key, by=get_actor(request))
        return _inventory_response(request)


def _inventory_response(request: Request) -> Response:
    player = _player(request)
    inventory = Inventory.objects.filter(player=player).first() or Inventory()
    return Response(shapes.LockerSerializer(vars(inventory) | {"scales": scales_of(player)}).data)
