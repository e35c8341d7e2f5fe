from typing import Any

from rest_framework import serializers

from cards.api.serializers.cards import (
    CAUSES_HELP,
    CardDifferenceSerializer,
    CellsSerializer,
    GameField,
    StoppedSentenceSerializer,
)
from cards.api.serializers.consequences import ConsequencesSerializer
from cards.models import MAX_CODE_LENGTH, CardSet
from cards.selectors import set_values
from cards.services.formats import MAX_COPIES
from games.core.cards import PrintingKind
from games.core.schema import MAX_NAME_LENGTH
from hall.api.fields import RevisionField
from hall.revisions import revision_of

PRINTING_KINDS = [kind.value for kind in PrintingKind]


class ReportedSentenceSerializer(StoppedSentenceSerializer):
    card = serializers.CharField()
    in_plays_as = serializers.BooleanField(
        help_text="It is from `plays_as`, not from the printed text."
    )
    printing = serializers.IntegerField(allow_null=True, help_text="Null in an import.")
    line = serializers.IntegerField(allow_null=True, help_text="Null outside an import.")


class CauseGroupSerializer(serializers.Serializer[Any]):
    cause = serializers.CharField(help_text=CAUSES_HELP)
    label = serializers.CharField()  # type: ignore[assignment]
    cards = serializers.IntegerField()
    stop_words = serializers.ListField(
        child=serializers.CharField(), help_text="The commonest first."
    )
    sentences = ReportedSentenceSerializer(many=True)
    unlisted = serializers.IntegerField(help_text="Further sentences.")


class SetReportSerializer(serializers.Serializer[Any]):
    cards = serializers.IntegerField()
    automatic = serializers.IntegerField()
    manual = serializers.IntegerField()
    partly_automatic = serializers.IntegerField(
        help_text="Manual cards of which a part is automatic."
    )
    share = serializers.FloatField(help_text="The automatic cards, as a fraction of 1.")
    unread_plays_as = serializers.ListField(child=serializers.CharField())
    causes = CauseGroupSerializer(many=True, help_text="The largest first.")


class SetNameSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(max_length=MAX_CODE_LENGTH)
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, default="", allow_blank=True)


class SetRenameSerializer(SetNameSerializer):
    revision = RevisionField()


class NewSetSerializer(SetNameSerializer):
    game = GameField()
    released = serializers.BooleanField(default=False)


class CardSetSerializer(SetNameSerializer):
    id = serializers.IntegerField()
    game = serializers.CharField()
    released_at = serializers.DateTimeField(allow_null=True)
    size = serializers.IntegerField()
    revision = serializers.SerializerMethodField(help_text=RevisionField().help_text)

    def get_revision(self, card_set: CardSet) -> str:
        return revision_of(set_values(card_set))


class CardEditSerializer(CellsSerializer):
    note = serializers.CharField(default="", allow_blank=True, max_length=500)
    dated = serializers.DateField(required=False)
    whole = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="Its picture shows the whole card, and not only the art.",
    )
    stamp = serializers.CharField(
        default="", allow_blank=True, help_text="The `stamp` that you read. A stale one gets 409."
    )


class PictureSerializer(serializers.Serializer[Any]):
    image = serializers.FileField()


class SetCardSerializer(CellsSerializer):
    id = serializers.IntegerField()
    card = serializers.IntegerField(allow_null=True)
    image = serializers.CharField()
    manual = serializers.CharField()
    plays_as = serializers.CharField(help_text="Its program in English.")
    stamp = serializers.CharField()


class FormatRulesSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=60)
    kinds = serializers.ListField(child=serializers.ChoiceField(PRINTING_KINDS), required=False)
    sets = serializers.ListField(child=serializers.CharField(), required=False, allow_null=True)
    limits = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=MAX_COPIES),
        required=False,
        help_text="The most copies, by name. 0 is a ban.",
    )
    promos_in_total = serializers.IntegerField(
        min_value=0, max_value=MAX_COPIES, required=False, allow_null=True
    )
    revision = RevisionField()


class DeckFormatSerializer(FormatRulesSerializer):
    game = GameField()
    key = serializers.CharField(read_only=True)


class CardFileSerializer(serializers.Serializer[Any]):
    game = GameField()
    set = serializers.CharField(max_length=MAX_CODE_LENGTH)
    file = serializers.FileField()
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, default="", allow_blank=True)
    dry_run = serializers.BooleanField(default=False)
    draft = serializers.BooleanField(default=False)
    prune = serializers.BooleanField(default=False)
    new_names = serializers.BooleanField(default=False, help_text="No row renames a card.")
    only = serializers.CharField(default="", allow_blank=True)
    columns = serializers.JSONField(required=False, help_text='Such as {"attack": "Might"}.')
    meanings = serializers.JSONField(
        required=False, help_text='Such as {"type": {"Unit": "creature"}}.'
    )
    note = serializers.CharField(default="", allow_blank=True, max_length=500)
    dated = serializers.DateField(required=False)
    revision = serializers.CharField(
        required=False, help_text="A dry run's; 409 if cards have changed."
    )


class RowErrorSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(allow_null=True)
    message = serializers.CharField()


class CardChangeSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    outcome = serializers.CharField()
    differences = CardDifferenceSerializer(many=True)
    erratum = serializers.BooleanField()


class CardGuessSerializer(serializers.Serializer[Any]):
    column = serializers.CharField()
    cell = serializers.CharField(
        help_text="Give it another value in `meanings` to change the guess."
    )
    value = serializers.CharField(help_text='The type "skip" leaves those rows out.')
    line = serializers.IntegerField(help_text="The first line with this guess.")
    rows = serializers.IntegerField()


class RulebookFactSerializer(serializers.Serializer[Any]):
    line = serializers.IntegerField()
    card = serializers.CharField()
    column = serializers.CharField()
    value = serializers.CharField()


class CardImportSerializer(serializers.Serializer[Any]):
    applied = serializers.BooleanField()
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    removed = serializers.IntegerField()
    carried_errata = serializers.IntegerField(help_text="The file's errata that the hall lacked.")
    carried_rulings = serializers.IntegerField()
    carried_limits = serializers.IntegerField(help_text="The bans and limits that it changes.")
    manual = serializers.ListField(child=serializers.CharField())
    plays_as = serializers.DictField(
        child=serializers.CharField(), help_text="Each card's program in English."
    )
    report = SetReportSerializer()
    errors = RowErrorSerializer(many=True)  # type: ignore[assignment]
    notes = serializers.ListField(child=serializers.CharField())
    guesses = CardGuessSerializer(many=True)
    from_rulebook = RulebookFactSerializer(many=True)
    changes = CardChangeSerializer(many=True)
    columns = serializers.DictField(child=serializers.CharField())
    ignored = serializers.ListField(child=serializers.CharField())
    revision = serializers.CharField()
    draft = serializers.BooleanField(help_text="The set is a draft, so its cards are not in play.")
    consequences = ConsequencesSerializer()
