from typing import Any

from rest_framework import serializers

from decks.hands import MAX_TURN
from decks.lists.changes import CountChange
from decks.lists.lines import MAX_COUNT
from decks.lists.writing import WRITERS
from decks.models import Deck
from decks.pdf.writer import PAPERS
from decks.services.drafts import MAX_CHANGES
from games.core.decks import DeckVerdict
from games.core.schema import MAX_NAME_LENGTH
from hall.api.fields import MarkdownField
from metagame.selectors.deck_order import ORDERS


class DeckSearchSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(default="")
    q = serializers.CharField(default="", help_text="Part of a deck's, owner's or card's name.")
    mine = serializers.BooleanField(default=False, help_text="Your own, not the public ones.")
    card = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        default=list,
        help_text="A card's name, or part of one. A deck must hold every one that is given.",
    )
    order = serializers.ChoiceField(list(ORDERS), default="newest")


class VersionQuerySerializer(serializers.Serializer[Any]):
    version = serializers.CharField(
        default="", help_text='A number, or "draft". By default, the newest that you may see.'
    )


class DeckSourceSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    file = serializers.FileField(default=None, help_text="Takes the place of `text`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["file"] and attrs["text"].strip():
            raise serializers.ValidationError({"file": "Give a file or a text, and not both."})
        return attrs


class DeckCheckSerializer(DeckSourceSerializer):
    game = serializers.CharField()
    format = serializers.CharField(default="", allow_blank=True)


class NewDeckSerializer(DeckCheckSerializer):
    name = serializers.CharField(default="", allow_blank=True, max_length=MAX_NAME_LENGTH)


class DeckRevisionSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField(help_text="As you last saw it. A stale one gets 409.")


class NewDeckListSerializer(DeckSourceSerializer, DeckRevisionSerializer):
    pass


class NewDeckVersionSerializer(DeckRevisionSerializer):
    note = serializers.CharField(default="", allow_blank=True, max_length=MAX_NAME_LENGTH)


class DeckDetailsSerializer(DeckRevisionSerializer):
    name = serializers.CharField(required=False, max_length=MAX_NAME_LENGTH)
    game = serializers.CharField(required=False, help_text="Only until the deck is played.")
    format = serializers.CharField(required=False, source="format_key")
    description = serializers.CharField(required=False, allow_blank=True)
    visibility = serializers.ChoiceField(Deck.Visibility.choices, required=False)


class DeckChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    count = serializers.IntegerField(
        min_value=0, max_value=MAX_COUNT, help_text="The new number of copies."
    )
    sideboard = serializers.BooleanField(default=False)
    set = serializers.CharField(required=False, allow_blank=True)
    number = serializers.CharField(default="", allow_blank=True)

    def validate(self, attrs: dict[str, Any]) -> CountChange:
        printing = (attrs["set"], attrs["number"]) if "set" in attrs else None
        return CountChange(attrs["name"], attrs["count"], attrs["sideboard"], printing)


class DeckChangesSerializer(DeckRevisionSerializer):
    changes = serializers.ListField(child=DeckChangeSerializer(), max_length=MAX_CHANGES)


class CompareQuerySerializer(VersionQuerySerializer):
    other = serializers.CharField(help_text="An id, a secret or a link, such as `12?version=3`.")


class DrawQuerySerializer(VersionQuerySerializer):
    turn = serializers.IntegerField(min_value=0, max_value=MAX_TURN, default=0)
    second = serializers.BooleanField(default=False)


class HandQuerySerializer(DrawQuerySerializer):
    seed = serializers.IntegerField(min_value=0, max_value=2**31, required=False)
    mulligans = serializers.IntegerField(min_value=0, default=0)


class OddsQuerySerializer(DrawQuerySerializer):
    card = serializers.ListField(
        child=serializers.CharField(), min_length=1, help_text="Several count together."
    )
    at_least = serializers.IntegerField(min_value=1, max_value=MAX_COUNT, default=1)
    mulligan = serializers.BooleanField(default=False)


class DeckExportQuerySerializer(VersionQuerySerializer):
    kind = serializers.ChoiceField([*WRITERS, "registration", "proxies"], default="txt")
    paper = serializers.ChoiceField(list(PAPERS), default="a4")


def _names() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class DeckProblemSerializer(serializers.Serializer[Any]):
    rule = serializers.CharField()
    card = serializers.CharField(allow_null=True)
    cards = _names()
    message = serializers.CharField()
    fix = serializers.CharField()


class DeckFindingsSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField([verdict.value for verdict in DeckVerdict])
    name = serializers.CharField()
    format = serializers.CharField()
    main = serializers.DictField(child=serializers.IntegerField())
    sideboard = serializers.DictField(child=serializers.IntegerField())
    problems = DeckProblemSerializer(many=True)
    advice = DeckProblemSerializer(many=True)
    side = serializers.CharField(help_text="Its faction or pantheon.")
    samples = _names()
    manual = serializers.ListField(
        child=serializers.CharField(),
        help_text="Cards whose text is left to the players. Rated online play takes none.",
    )
    notes = _names()


class DeckSummarySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="deck.pk")
    name = serializers.CharField(source="deck.name")
    game = serializers.CharField(source="deck.game")
    owner = serializers.CharField(source="deck.owner.name")
    visibility = serializers.ChoiceField(Deck.Visibility.choices, source="deck.visibility")
    format = serializers.CharField(source="format.key")
    size = serializers.IntegerField()
    verdict = serializers.ChoiceField(
        [verdict.value for verdict in DeckVerdict], source="judgement.verdict"
    )
    updated_at = serializers.DateTimeField(source="deck.updated_at")
    wins = serializers.IntegerField(source="record.wins", help_text="In events with open lists.")
    losses = serializers.IntegerField(source="record.losses")
    draws = serializers.IntegerField(source="record.draws")


class DeckLineSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    count = serializers.IntegerField()
    sideboard = serializers.BooleanField()
    set = serializers.CharField()
    number = serializers.CharField()


class DeckBarSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="label")
    count = serializers.IntegerField()


class DeckChartsSerializer(serializers.Serializer[Any]):
    cost = DeckBarSerializer(many=True)
    type = DeckBarSerializer(many=True)
    rarity = DeckBarSerializer(many=True)


class DeckDetailSerializer(DeckFindingsSerializer):
    id = serializers.IntegerField()
    game = serializers.CharField()
    owner = serializers.CharField()
    description = serializers.CharField()
    description_html = MarkdownField("description")
    visibility = serializers.ChoiceField(Deck.Visibility.choices)
    version = serializers.IntegerField(allow_null=True, help_text="Null for the draft.")
    version_id = serializers.IntegerField(allow_null=True, help_text="What an event registers.")
    revision = serializers.IntegerField(allow_null=True, help_text="For its owner alone.")
    secret = serializers.CharField(allow_null=True, help_text="For its owner alone.")
    cards = DeckLineSerializer(many=True)
    charts = DeckChartsSerializer()


class DeckDifferenceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    sideboard = serializers.BooleanField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()
    reprinted = serializers.BooleanField()


class DeckComparisonSerializer(serializers.Serializer[Any]):
    differences = DeckDifferenceSerializer(many=True)


class DeckVersionSerializer(DeckComparisonSerializer):
    id = serializers.IntegerField(source="version.pk")
    number = serializers.IntegerField(source="version.number")
    note = serializers.CharField(source="version.note")
    created_at = serializers.DateTimeField(source="version.created_at")


class DeckHandSerializer(serializers.Serializer[Any]):
    seed = serializers.IntegerField()
    opening = _names()
    draws = _names()


class DeckOddsSerializer(serializers.Serializer[Any]):
    copies = serializers.IntegerField()
    chance = serializers.FloatField()
    fraction = serializers.CharField()


class DeckNoticeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    deck = serializers.IntegerField(source="deck_id")
    card = serializers.CharField()
    text = serializers.CharField()
    created_at = serializers.DateTimeField()
