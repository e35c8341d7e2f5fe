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
from matches.api.serializers import read
from ratings.api import Listing
from realms.api import serializers as shapes
from realms.api.serializers import LedgerEntrySerializer
from realms.cosmetics import COSMETICS
from realms.models import Inventory
from realms.odds import BOOSTER_SIZE, odds_of
from realms.selectors.collection import booster_pool, booster_sets, entries_of, holdings, scales_of
from realms.services import collecting, shop


def _player(request: Request) -> Player:
    return get_actor(request).require_player("have a collection")


class Holdings(Listing):
    serializer_class = shapes.HoldingSerializer
    permission_classes = (IsAuthenticated,)

    @extend_schema(parameters=[shapes.HoldingsQuery], responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """Your cards, boosters, cosmetics and Dragon Scales."""
        kind = read(shapes.HoldingsQuery, request.query_params)["kind"]
        return self.paged(holdings(_player(request), kind))


class Ledger(Listing):
    serializer_class = LedgerEntrySerializer
    permission_classes = (IsAuthenticated,)

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """All that you were given and gave, the latest first."""
        return self.paged(entries_of(_player(request)))

    def get_serializer_context(self) -> dict[str, Any]:
        return {"player": get_actor(self.request).player}


class OpenBooster(APIView):
    @extend_schema(request=shapes.KeyedSerializer, responses={201: LedgerEntrySerializer})
    def post(self, request: Request, item_id: int) -> Response:
        given = read(shapes.KeyedSerializer, request.data)
        entry = collecting.open_booster(item_id, **given, by=get_actor(request))
        return Response(LedgerEntrySerializer(entry).data, status=201)


class Gift(APIView):
    @extend_schema(request=shapes.GiftSerializer, responses={201: LedgerEntrySerializer})
    def post(self, request: Request, item_id: int) -> Response:
        """Gives copies of a card to another player."""
        given = read(shapes.GiftSerializer, request.data)
        entry = collecting.give_cards(item_id, **given, by=get_actor(request))
        return Response(LedgerEntrySerializer(entry).data, status=201)


class Boosters(Listing):
    serializer_class = shapes.BoosterSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """The sets that boosters come from, with their odds."""
        return self.paged(booster_sets(), lambda sets: [self._booster(each) for each in sets])

    @staticmethod
    def _booster(card_set: CardSet) -> dict[str, Any]:
        game = get_game(card_set.game)
        odds = odds_of(game.schema.rarities, booster_pool(game, card_set.code))
        return vars(card_set) | {"set": card_set.pk, "size": BOOSTER_SIZE, "odds": odds}


class Grants(APIView):
    @extend_schema(request=shapes.GrantSerializer, responses={201: LedgerEntrySerializer})
    def post(self, request: Request) -> Response:
        """For administrators: so many boosters to each player."""
        given = read(shapes.GrantSerializer, request.data)
        entry = collecting.grant_boosters(
            given["players"], given["set"], given["count"], key=given["key"], by=get_actor(request)
        )
        return Response(LedgerEntrySerializer(entry).data, status=201)


class Cosmetics(Listing):
    serializer_class = shapes.CosmeticSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """What Dragon Scales buy."""
        return self.paged(COSMETICS)


class Purchase(APIView):
    @extend_schema(request=None, responses=shapes.LockerSerializer)
    def post(self, request: Request, key: str) -> Response:
        """Buys it, unless you own it, and puts it on."""
        shop.buy_cosmetic(key, by=get_actor(request))
        return _locker(request)


class OwnLocker(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(responses=shapes.LockerSerializer)
    def get(self, request: Request) -> Response:
        """Your Dragon Scales, and the cosmetics that you show at the table."""
        return _locker(request)

    @extend_schema(request=shapes.LockerSerializer, responses=shapes.LockerSerializer)
    def patch(self, request: Request) -> Response:
        """A blank takes a cosmetic off."""
        with transaction.atomic():
            for slot, key in read(shapes.LockerSerializer, request.data).items():
                shop.wear(slot, key, by=get_actor(request))
        return _locker(request)


def _locker(request: Request) -> Response:
    player = _player(request)
    locker = Inventory.objects.filter(player=player).first() or Inventory()
    return Response(shapes.LockerSerializer(vars(locker) | {"scales": scales_of(player)}).data)
