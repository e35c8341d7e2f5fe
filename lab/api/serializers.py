"""What the API takes and gives. Rates are fractions of 1, and intervals are of 95%."""

from typing import Any

from rest_framework import serializers

from decks.api.requests import Input
from lab.models import Run
from lab.planning import MAX_OPPONENTS
from lab.quotas import USUAL_DEALS

Output = serializers.Serializer[Any]


def _texts(help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(max_length=300),
        max_length=MAX_OPPONENTS,
        required=False,
        help_text=help_text,
    )


class NewLabRun(Input):
    deck = serializers.CharField(
        required=False, help_text='An id or a link, perhaps with a version: "12?version=3".'
    )
    set = serializers.IntegerField(required=False, help_text="A set's id, in place of a deck.")
    games = serializers.IntegerField(default=USUAL_DEALS, help_text="For each list.")
    presets = _texts("Their names. With no opponent named, the deck meets every preset.")
    opponents = _texts("Other decks, each given as `deck` is.")
    baseline = serializers.CharField(required=False, help_text="A list to play the same seeds.")
    seed = serializers.CharField(default="", allow_blank=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("deck" in attrs) == ("set" in attrs):
            raise serializers.ValidationError("Give either a deck or a set.")
        for name in ("presets", "opponents", "baseline") if "set" in attrs else ():
            if attrs.pop(name, None):
                raise serializers.ValidationError({name: "This is for a deck, not for a set."})
        return attrs


class LabEstimate(Output):
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class LabRate(Output):
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    win_rate = LabEstimate(allow_null=True)


class LabGroup(LabRate):
    name = serializers.CharField()


class LabSpan(Output):
    least = serializers.IntegerField()
    most = serializers.IntegerField()
    share = serializers.FloatField()
    win_rate = serializers.FloatField(allow_null=True)


class LabLengths(Output):
    mean = serializers.FloatField()
    median = serializers.IntegerField()
    shortest = serializers.IntegerField()
    longest = serializers.IntegerField()
    spans = LabSpan(many=True)


class LabCard(Output):
    name = serializers.CharField()
    copies = serializers.IntegerField()
    drawn = LabRate()
    otherwise = serializers.FloatField(
        allow_null=True, help_text="The win rate when not drawn; in a set, the average card's."
    )
    edge = serializers.FloatField(allow_null=True)
    verdict = serializers.CharField(help_text='In a set: "strong", "weak" or blank.')


class LabResults(Output):
    name = serializers.CharField()
    overall = LabRate()
    first = LabRate()
    second = LabRate()
    groups = LabGroup(many=True, help_text="Against each opponent; in a set, of each side.")
    lengths = LabLengths(help_text="In turns.")
    cards = LabCard(many=True)


class LabSwap(Output):
    name = serializers.CharField()
    by = serializers.IntegerField()


class LabComparison(Output):
    baseline = LabResults()
    swaps = LabSwap(many=True)
    gained = serializers.IntegerField(help_text="The deals that only the deck won.")
    lost = serializers.IntegerField(help_text="The deals that only the baseline won.")
    difference = LabEstimate()


class LabOmission(Output):
    card = serializers.CharField()
    reason = serializers.CharField(help_text='"manual" or "unknown".')
    of = serializers.CharField()


class LabReport(Output):
    played_by = serializers.CharField(default="bots")
    seed = serializers.CharField()
    omissions = LabOmission(many=True, help_text="The cards that were left out.")
    abandoned = serializers.IntegerField(help_text="Games that never ended, counted as draws.")
    results = LabResults(allow_null=True)
    comparison = LabComparison(allow_null=True)


class LabRun(serializers.ModelSerializer[Run]):
    set = serializers.IntegerField(source="card_set_id", allow_null=True)

    class Meta:
        model = Run
        fields = (
            "id", "kind", "game", "title", "against", "deck", "set", "state", "games", "played",
            "created_at",
        )  # fmt: skip


class LabQuota(Output):
    games_left = serializers.IntegerField()
