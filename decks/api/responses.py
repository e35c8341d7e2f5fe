"""What the API gives."""

from typing import Any

from rest_framework import serializers

from decks.models import Deck
from games.core.decks import DeckVerdict

Output = serializers.Serializer[Any]


def _names() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class DeckProblem(Output):
    rule = serializers.CharField()
    card = serializers.CharField(allow_null=True)
    cards = _names()
    message = serializers.CharField()
    fix = serializers.CharField()


class DeckFindings(Output):
    verdict = serializers.ChoiceField([verdict.value for verdict in DeckVerdict])
    name = serializers.CharField()
    format = serializers.CharField()
    main = serializers.DictField(child=serializers.IntegerField())
    sideboard = serializers.DictField(child=serializers.IntegerField())
    problems = DeckProblem(many=True)
    advice = DeckProblem(many=True)
    side = serializers.CharField(help_text="Its faction or pantheon.")
    samples = _names()
    manual = serializers.ListField(
        child=serializers.CharField(),
        help_text="Cards whose text is left to the players. Rated online play takes none.",
    )
    notes = _names()


class DeckSummary(Output):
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


class DeckLine(Output):
    name = serializers.CharField()
    count = serializers.IntegerField()
    sideboard = serializers.BooleanField()
    set = serializers.CharField()
    number = serializers.CharField()


class DeckBar(Output):
    name = serializers.CharField(source="label")
    count = serializers.IntegerField()


class DeckCharts(Output):
    cost = DeckBar(many=True)
    type = DeckBar(many=True)
    rarity = DeckBar(many=True)


class DeckDetail(DeckFindings):
    id = serializers.IntegerField()
    game = serializers.CharField()
    owner = serializers.CharField()
    description = serializers.CharField()
    visibility = serializers.ChoiceField(Deck.Visibility.choices)
    version = serializers.IntegerField(allow_null=True, help_text="Null for the draft.")
    version_id = serializers.IntegerField(allow_null=True, help_text="What an event registers.")
    revision = serializers.IntegerField(allow_null=True, help_text="For its owner alone.")
    secret = serializers.CharField(allow_null=True, help_text="For its owner alone.")
    cards = DeckLine(many=True)
    charts = DeckCharts()


class DeckDifference(Output):
    name = serializers.CharField()
    sideboard = serializers.BooleanField()
    before = serializers.IntegerField()
    after = serializers.IntegerField()
    reprinted = serializers.BooleanField()


class DeckComparison(Output):
    differences = DeckDifference(many=True)


class DeckVersion(DeckComparison):
    id = serializers.IntegerField(source="version.pk")
    number = serializers.IntegerField(source="version.number")
    note = serializers.CharField(source="version.note")
    created_at = serializers.DateTimeField(source="version.created_at")


class DeckHand(Output):
    seed = serializers.IntegerField()
    opening = _names()
    draws = _names()


class DeckOdds(Output):
    copies = serializers.IntegerField()
    chance = serializers.FloatField()
    fraction = serializers.CharField()


class DeckNotice(Output):
    id = serializers.IntegerField()
    deck = serializers.IntegerField(source="deck_id")
    card = serializers.CharField()
    text = serializers.CharField()
    created_at = serializers.DateTimeField()
