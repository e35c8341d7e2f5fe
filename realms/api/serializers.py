from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from accounts.models import MAX_NAME_LENGTH
from realms.models import Holding, Item, LedgerEntry, Placing, Season, Transfer
from realms.services.ledger import MAX_KEY_LENGTH

Shape = s.Serializer[Any]


class OnlineGameQuerySerializer(Shape):
    game = s.CharField()


class RealmQuerySerializer(OnlineGameQuerySerializer):
    realm = s.CharField(default="", allow_blank=True)


class RealmSerializer(Shape):
    key = s.CharField()
    name = s.CharField()
    blurb = s.CharField()
    ranked = s.BooleanField(help_text="A ranked realm takes no deck with a manual card.")
    ladder = s.CharField()
    deals_presets = s.BooleanField()
    seasonal = s.BooleanField()
    pays_scales = s.BooleanField()
    demands_owned = s.BooleanField()
    least_level = s.IntegerField()
    waiting = s.IntegerField(help_text="How many are in its queue.")


class TermsSerializer(Shape):
    demands_owned = s.BooleanField(default=None, allow_null=True)
    least_level = s.IntegerField(default=None, allow_null=True)


class DeckChoiceSerializer(Shape):
    deck = s.IntegerField(required=False, help_text="One of your decks, in its latest version.")
    preset = s.CharField(default="", allow_blank=True, max_length=200)


class JoinQueueSerializer(DeckChoiceSerializer, RealmQuerySerializer):
    pass


class NewInvitationSerializer(DeckChoiceSerializer, OnlineGameQuerySerializer):
    seats = s.IntegerField(default=None, allow_null=True)
    options = s.DictField(child=s.CharField(), default=dict)


class NewPracticeSerializer(DeckChoiceSerializer, OnlineGameQuerySerializer):
    bot = s.CharField(default="lookahead", help_text="random or lookahead")


class TicketSerializer(Shape):
    game = s.CharField()
    realm = s.CharField()
    invitation = s.CharField(source="invitation.secret", allow_null=True, default=None)
    joined_at = s.DateTimeField()
    trouble = s.CharField(help_text="Why you can no longer be seated; blank if you can.")


class WhereaboutsSerializer(Shape):
    match = s.IntegerField(allow_null=True, help_text="The match that you are playing in.")
    waiting = TicketSerializer(allow_null=True)


class OpenedMatchSerializer(Shape):
    match = s.IntegerField(source="pk")


class InvitationSerializer(Shape):
    secret = s.CharField()
    link = s.CharField()
    game = s.CharField()
    host = s.CharField()
    seats = s.IntegerField()
    options = s.DictField(child=s.CharField())
    seated = s.ListField(child=s.CharField())
    match = s.IntegerField(allow_null=True)


class PresetLineSerializer(Shape):
    name = s.CharField()
    count = s.IntegerField()
    sideboard = s.BooleanField()


class PresetSerializer(Shape):
    name = s.CharField()
    side = s.CharField()
    cards = PresetLineSerializer(source="lines", many=True)


class OnlineStandingSerializer(Shape):
    rank = s.IntegerField()
    player_id = s.IntegerField()
    player = s.CharField()
    level = s.IntegerField(allow_null=True)
    won = s.IntegerField()
    lost = s.IntegerField()
    drew = s.IntegerField()
    ratings = s.DictField(child=s.FloatField())


class SeasonSerializer(s.ModelSerializer[Season]):
    game = s.CharField()

    class Meta:
        model = Season
        fields = ("id", "game", "realm", "starts_at", "ends_at", "closed_at")


class ItemSerializer(s.ModelSerializer[Item]):
    kind = s.CharField(help_text=", ".join(Item.Kind.values))

    class Meta:
        model = Item
        fields = ("id", "kind", "name", "game", "set_code", "rarity", "promo")


class TransferSerializer(s.ModelSerializer[Transfer]):
    item = ItemSerializer()
    giver = s.CharField(allow_null=True, help_text="Null is the hall.")
    taker = s.CharField(allow_null=True, help_text="Null is the hall.")

    class Meta:
        model = Transfer
        fields = ("item", "count", "giver", "taker")


class LedgerEntrySerializer(s.ModelSerializer[LedgerEntry]):
    reason = s.CharField(help_text=", ".join(LedgerEntry.Reason.values))
    transfers = s.SerializerMethodField()

    class Meta:
        model = LedgerEntry
        fields = ("id", "at", "reason", "transfers")

    @extend_schema_field(TransferSerializer(many=True))
    def get_transfers(self, entry: LedgerEntry) -> Any:
        """With `player` in the context, only theirs: one grant may name many."""
        player = self.context.get("player")
        shown = [t for t in entry.transfers.all() if not player or player in (t.giver, t.taker)]
        return TransferSerializer(shown, many=True).data


class PlacingSerializer(s.ModelSerializer[Placing]):
    player = s.CharField()
    prize = LedgerEntrySerializer(allow_null=True)

    class Meta:
        model = Placing
        fields = ("place", "player_id", "player", "rating", "won", "lost", "drew", "prize")


class HoldingSerializer(s.ModelSerializer[Holding]):
    item = ItemSerializer()

    class Meta:
        model = Holding
        fields = ("item", "count")


class HoldingsQuerySerializer(Shape):
    kind = s.ChoiceField(Item.Kind.values, default="", allow_blank=True)


class KeyedSerializer(Shape):
    key = s.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_KEY_LENGTH,
        help_text="Your own. A request that is sent twice with one key counts once.",
    )


class GiftSerializer(KeyedSerializer):
    to = s.CharField(max_length=MAX_NAME_LENGTH)
    count = s.IntegerField(default=1)


class GrantSerializer(KeyedSerializer):
    players = s.ListField(child=s.CharField(max_length=MAX_NAME_LENGTH), max_length=500)
    set = s.IntegerField()
    count = s.IntegerField(default=1)


class RarityOddsSerializer(Shape):
    rarity = s.CharField()
    cards = s.IntegerField()
    chance = s.FloatField(help_text="For each card of a booster.")
    at_least_one = s.FloatField(help_text="In a booster.")


class BoosterSerializer(Shape):
    set = s.IntegerField()
    game = s.CharField()
    code = s.CharField()
    size = s.IntegerField()
    odds = RarityOddsSerializer(many=True)


class CosmeticSerializer(Shape):
    key = s.CharField()
    slot = s.CharField()
    name = s.CharField()
    price = s.IntegerField()


class LockerSerializer(Shape):
    scales = s.IntegerField(read_only=True)
    back = s.CharField(required=False, allow_blank=True)
    mat = s.CharField(required=False, allow_blank=True)
