from typing import Any

from rest_framework import serializers

from decks.api.serializers import DeckLineSerializer
from games.core.schema import MAX_NAME_LENGTH
from hall.revisions import revision_of
from metagame.forms import MAX_MOVED
from metagame.models import Archetype, Variant


def _optional(help_text: str) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, help_text=help_text)


def _id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **options)


class ScopeSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text="Such as `mythrel`.")
    format = _optional("A format's key or name.")
    series = _optional("A series' name.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            "from": _optional("The first day, as YYYY-MM-DD in the hall's time zone."),
            "to": _optional("The last day, which is included."),
        }


class ArchetypeScopeSerializer(ScopeSerializer):
    archetype = _id(default=None, help_text="Only the archetype of this id.")


class CardScopeSerializer(ScopeSerializer):
    card = _optional("Only the card of this name.")


class IntervalSerializer(serializers.Serializer[Any]):
    value = serializers.FloatField(help_text="Wins over matches.")
    low = serializers.FloatField(help_text="Wilson's 95% interval.")
    high = serializers.FloatField()


class RecordSerializer(serializers.Serializer[Any]):
    """Matches, without mirrors, byes and forfeits."""

    wins = serializers.IntegerField(source="record.wins")
    losses = serializers.IntegerField(source="record.losses")
    draws = serializers.IntegerField(source="record.draws")
    matches = serializers.IntegerField(source="record.matches")
    win_rate = IntervalSerializer(source="record.win_rate", allow_null=True)


class ArchetypeRecordSerializer(RecordSerializer):
    archetype = serializers.CharField(source="archetype.name")
    archetype_id = serializers.IntegerField(source="archetype.pk")


class ArchetypeShareSerializer(ArchetypeRecordSerializer):
    entries = serializers.IntegerField()
    share = serializers.FloatField(help_text="Of the decks that are known.")


class MatchupSerializer(ArchetypeRecordSerializer):
    against = serializers.CharField(source="against.name")
    against_id = serializers.IntegerField(source="against.pk")


class TrendPointSerializer(ArchetypeShareSerializer):
    period = serializers.CharField(source="period.name", help_text="week, month or year")
    start = serializers.DateField(help_text="The period's first day.")


class MetagameCardSerializer(RecordSerializer):
    card = serializers.CharField(source="name")
    decks = serializers.IntegerField()
    share = serializers.FloatField(help_text="Of the public lists.")
    copies = serializers.FloatField(help_text="In a deck that holds it, on average.")


class PublicListSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="registration.pk")
    name = serializers.CharField()
    archetype = serializers.CharField(source="variant.archetype.name")
    archetype_id = serializers.IntegerField(source="variant.archetype_id")
    player = serializers.CharField(source="member.player.name")
    player_id = serializers.IntegerField(source="member.player_id")
    event = serializers.CharField(source="event.name")
    event_id = serializers.IntegerField(source="event.pk")
    starts_at = serializers.DateTimeField(source="event.starts_at")
    place = serializers.IntegerField(source="place.place")
    out_of = serializers.IntegerField(source="place.out_of")
    wins = serializers.IntegerField(source="place.wins", help_text="The entry's, with byes.")
    losses = serializers.IntegerField(source="place.losses")
    draws = serializers.IntegerField(source="place.draws")


class PublicListDetailSerializer(PublicListSerializer):
    cards = DeckLineSerializer(source="registration.version.entries", many=True)


class CopiedListSerializer(serializers.Serializer[Any]):
    deck = serializers.IntegerField(source="pk", help_text="The id of your private copy.")


class OwnRecordSerializer(serializers.Serializer[Any]):
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    draws = serializers.IntegerField()


class DeckRecordSerializer(RecordSerializer):
    entries = serializers.IntegerField()
    latest = PublicListSerializer(many=True)
    own = OwnRecordSerializer(help_text="Every match that you played with it, anywhere.")


class ArchetypeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="pk")
    game = serializers.CharField()
    name = serializers.CharField()
    named = serializers.BooleanField(help_text="An editor or a label gave the name.")
    revision = serializers.SerializerMethodField()

    def get_revision(self, archetype: Archetype) -> str:
        return revision_of({"name": archetype.name})


class ArchetypeNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(
        max_length=MAX_NAME_LENGTH, allow_blank=True, help_text="Blank lets the hall choose."
    )
    revision = _optional("As you last saw it. A stale one gets 409.")


class ArchetypeMergeSerializer(serializers.Serializer[Any]):
    into = _id(help_text="The id of the archetype that stays.")


class VariantSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="variant.pk")
    kind = serializers.CharField(source="variant.kind", help_text=" or ".join(Variant.Kind.values))
    name = serializers.CharField()
    entries = serializers.IntegerField()
    list_id = serializers.IntegerField(allow_null=True, help_text="The latest such list.")
    unusual = serializers.ListField(
        child=serializers.CharField(), help_text="Cards that most of the archetype does not play."
    )


class VariantMoveSerializer(serializers.Serializer[Any]):
    variants = serializers.ListField(child=_id(), max_length=MAX_MOVED)
    to = serializers.CharField(
        max_length=MAX_NAME_LENGTH, help_text="Another archetype's name, or a new one."
    )
