from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import MAX_NAME_LENGTH
from hall.api.fields import RevisionField, WallTimeField
from realms.models import Holding, Item, LedgerEntry, Placing, Season, Transfer
from realms.services.ledger import MAX_KEY_LENGTH


class OnlineGameQuerySerializer(serializers.Serializer[Any]):
    game = serializers.CharField()


class RealmQuerySerializer(OnlineGameQuerySerializer):
    realm = serializers.CharField(default="", allow_blank=True)


class RealmSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField()
    blurb = serializers.CharField()
    ranked = serializers.BooleanField(help_text="A ranked realm takes no deck with a manual card.")
    ladder = serializers.CharField()
    deals_presets = serializers.BooleanField()
    seasonal = serializers.BooleanField()
    pays_scales = serializers.BooleanField()
    demands_owned = serializers.BooleanField()
    least_level = serializers.IntegerField()
    revision = RevisionField()
    waiting = serializers.IntegerField(help_text="How many are in its queue.")


class TermsSerializer(serializers.Serializer[Any]):
    demands_owned = serializers.BooleanField(default=None, allow_null=True)
    least_level = serializers.IntegerField(default=None, allow_null=True)
    revision = RevisionField()


class DeckChoiceSerializer(serializers.Serializer[Any]):
    deck = serializers.IntegerField(required=False, help_text="Your deck, in its latest version.")
    preset = serializers.CharField(default="", allow_blank=True, max_length=200)


class JoinQueueSerializer(DeckChoiceSerializer, RealmQuerySerializer):
    pass


class NewInvitationSerializer(DeckChoiceSerializer, OnlineGameQuerySerializer):
    seats = serializers.IntegerField(default=None, allow_null=True)
    options = serializers.DictField(child=serializers.CharField(), default=dict)
    best_of = serializers.IntegerField(default=1, help_text="1, or with two seats 3.")


class NewPracticeSerializer(DeckChoiceSerializer, OnlineGameQuerySerializer):
    bot = serializers.CharField(default="lookahead", help_text="random or lookahead")
    bot_deck = serializers.IntegerField(required=False, help_text="Your deck, for the bot to play.")
    bot_preset = serializers.CharField(default="", allow_blank=True, max_length=200)


class PlayOnSerializer(serializers.Serializer[Any]):
    move = serializers.IntegerField(help_text="The last move that stands.")
    seat = serializers.IntegerField(help_text="The seat that you take, in turn order: 0 or 1.")
    eyes = serializers.CharField(default=None, allow_blank=True, help_text="As for the replay.")


class RematchSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField(allow_null=True, help_text="Null until all have asked.")
    invitation = serializers.CharField(allow_null=True, help_text="Its secret, until then.")


class TicketSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    realm = serializers.CharField()
    invitation = serializers.CharField(source="invitation.secret", allow_null=True, default=None)
    joined_at = WallTimeField()
    trouble = serializers.CharField(help_text="Why you can no longer be seated; blank if you can.")


class WhereaboutsSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField(allow_null=True, help_text="The match that you are in.")
    waiting = TicketSerializer(allow_null=True)


class OpenedMatchSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField(source="pk")


class HintSerializer(serializers.Serializer[Any]):
    line = serializers.CharField(help_text="The move, to send to the match's moves/.")
    after = serializers.CharField(help_text="The key of the last move, to send with it.")
    title = serializers.CharField(help_text="The move in words.")
    reason = serializers.CharField()


class InvitationSerializer(serializers.Serializer[Any]):
    secret = serializers.CharField()
    link = serializers.CharField()
    game = serializers.CharField()
    host = serializers.CharField()
    seats = serializers.IntegerField()
    options = serializers.DictField(child=serializers.CharField())
    best_of = serializers.IntegerField()
    seated = serializers.ListField(child=serializers.CharField())
    match = serializers.IntegerField(allow_null=True)


class PresetLineSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    count = serializers.IntegerField()
    sideboard = serializers.BooleanField()


class PresetSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    side = serializers.CharField()
    cards = PresetLineSerializer(source="lines", many=True)


class OnlineStandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player_id = serializers.IntegerField()
    player = serializers.CharField()
    level = serializers.IntegerField(allow_null=True)
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    drew = serializers.IntegerField()
    ratings = serializers.DictField(child=serializers.FloatField())


class SeasonSerializer(serializers.ModelSerializer[Season]):
    game = serializers.CharField()

    class Meta:
        model = Season
        fields = ("id", "game", "realm", "starts_at", "ends_at", "closed_at")


class ItemSerializer(serializers.ModelSerializer[Item]):
    kind = serializers.CharField(help_text=", ".join(Item.Kind.values))

    class Meta:
        model = Item
        fields = ("id", "kind", "name", "game", "set_code", "rarity", "promo")


class TransferSerializer(serializers.ModelSerializer[Transfer]):
    item = ItemSerializer()
    giver = serializers.CharField(allow_null=True, help_text="Null is the hall.")
    taker = serializers.CharField(allow_null=True, help_text="Null is the hall.")

    class Meta:
        model = Transfer
        fields = ("item", "count", "giver", "taker")


class LedgerEntrySerializer(serializers.ModelSerializer[LedgerEntry]):
    reason = serializers.CharField(help_text=", ".join(LedgerEntry.Reason.values))
    transfers = serializers.SerializerMethodField()

    class Meta:
        model = LedgerEntry
        fields = ("id", "at", "reason", "transfers")

    @extend_schema_field(TransferSerializer(many=True))
    def get_transfers(self, entry: LedgerEntry) -> Any:
        """Show only the transfers of the context's `player`, since one grant may name many."""
        player = self.context.get("player")
        visible = [t for t in entry.transfers.all() if not player or player in (t.giver, t.taker)]
        return TransferSerializer(visible, many=True).data


class PlacingSerializer(serializers.ModelSerializer[Placing]):
    player = serializers.CharField()
    prize = LedgerEntrySerializer(allow_null=True)

    class Meta:
        model = Placing
        fields = ("place", "player_id", "player", "rating", "won", "lost", "drew", "prize")


class HoldingSerializer(serializers.ModelSerializer[Holding]):
    item = ItemSerializer()

    class Meta:
        model = Holding
        fields = ("item", "count")


class HoldingsQuerySerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Item.Kind.values, default="", allow_blank=True)


class KeyedSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_KEY_LENGTH,
        help_text="Any text. A request that is sent twice with the same key counts once.",
    )


class GiftSerializer(KeyedSerializer):
    to = serializers.CharField(max_length=MAX_NAME_LENGTH)
    count = serializers.IntegerField(default=1)


class GrantSerializer(KeyedSerializer):
    players = serializers.ListField(
        child=serializers.CharField(max_length=MAX_NAME_LENGTH), max_length=500
    )
    set = serializers.IntegerField()
    count = serializers.IntegerField(default=1)


class RarityOddsSerializer(serializers.Serializer[Any]):
    rarity = serializers.CharField()
    cards = serializers.IntegerField()
    chance = serializers.FloatField(help_text="For each card of a booster.")
    at_least_one = serializers.FloatField(help_text="In a booster.")


class BoosterSerializer(serializers.Serializer[Any]):
    set = serializers.IntegerField()
    game = serializers.CharField()
    code = serializers.CharField()
    size = serializers.IntegerField()
    odds = RarityOddsSerializer(many=True)


class CosmeticSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    slot = serializers.CharField()
    name = serializers.CharField()
    price = serializers.IntegerField()


class LockerSerializer(serializers.Serializer[Any]):
    scales = serializers.IntegerField(read_only=True)
    back = serializers.CharField(required=False, allow_blank=True)
    mat = serializers.CharField(required=False, allow_blank=True)
