from typing import Any

from rest_framework import serializers as s

from firmware_bridge.models import Counter, CounterReading
from firmware_bridge.panels import Team
from firmware_bridge.protocol import MAX_BATCH
from firmware_bridge.totals import CHORDS, MAX_HEALTH, MAX_POINTS

_MAX_SENT_LINE = 1000


def _round() -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=99)


class Noisy(s.CharField):
    """Any text at all: a bad line is skipped and counted, and must not spoil its batch."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, **options)
        self.validators = []

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data)[:_MAX_SENT_LINE]


class SentLineSerializer(s.Serializer[Any]):
    line = Noisy()
    key = s.CharField(max_length=64, default="", help_text="Needed for a home-made sketch's line.")


class BatchSerializer(s.Serializer[Any]):
    readings = SentLineSerializer(many=True, max_length=MAX_BATCH)  # type: ignore[call-arg]
    connected = s.BooleanField(default=True, help_text="Whether the board is plugged in.")


class ReceiptSerializer(s.Serializer[Any]):
    stored = s.IntegerField()
    repeated = s.IntegerField()
    skipped = s.IntegerField()
    team = s.CharField()
    set = s.CharField(allow_null=True, help_text="A line to write to the board.")


class CounterCodeSerializer(s.Serializer[Any]):
    code = s.CharField(max_length=40)


class PairCounterSerializer(s.Serializer[Any]):
    side = s.IntegerField(min_value=0, max_value=1)
    on_screen = s.BooleanField(default=False, help_text="Else it is a board, and gets a code.")


class CounterSerializer(s.ModelSerializer[Counter]):
    kind = s.CharField(help_text="bridge, browser or screen.")
    connected = s.BooleanField()

    class Meta:
        model = Counter
        fields = ("id", "match", "side", "kind", "connected", "paired_at", "revoked_at")


class NewCounterSerializer(s.Serializer[Any]):
    counter = CounterSerializer(source="*")
    code = s.CharField(help_text="For a bridge, to trade for its token.")


class PairedCounterSerializer(s.Serializer[Any]):
    counter = CounterSerializer()
    token = s.CharField(help_text="Shown this once.")


class CounterPointsSerializer(s.Serializer[Any]):
    attack = s.IntegerField(min_value=0, max_value=MAX_POINTS, help_text="The other team's.")
    defense = s.IntegerField(min_value=0, max_value=MAX_POINTS)


class CounterTotalsSerializer(CounterPointsSerializer):
    health = s.IntegerField(min_value=-MAX_HEALTH, max_value=MAX_HEALTH)


class RoundTotalsSerializer(CounterPointsSerializer):
    round = _round()


class TakeBackSerializer(s.Serializer[Any]):
    round = _round()


class CounterPressSerializer(s.Serializer[Any]):
    chord = s.ChoiceField(list(CHORDS))
    key = s.CharField(max_length=64, help_text="The sender's own, so that a repeat counts once.")


class WhichStandsSerializer(s.Serializer[Any]):
    stands = s.ChoiceField(["counter", "record"])
    reading = s.IntegerField(help_text="The id of the reading that was looked at.")


class ReadingSerializer(s.ModelSerializer[CounterReading]):
    boot = s.CharField(source="line.boot", allow_null=True)
    seq = s.IntegerField(source="line.seq", allow_null=True)
    event = s.CharField(source="line.event", allow_null=True)
    ended_with = CounterTotalsSerializer(source="claim.totals", allow_null=True)
    status = s.CharField(help_text="Empty, or open, counted, covered or dismissed.")

    class Meta:
        model = CounterReading
        fields = (
            *("id", "text", "boot", "seq", "event", "attack", "defense", "health", "received_at"),
            *("game_number", "move_number", "ended_with", "sure", "status", "round"),
        )


class AskedPressSerializer(s.Serializer[Any]):
    chord = s.ChoiceField(list(CHORDS), source="chord.key")
    times = s.IntegerField()


class DifferenceSerializer(s.Serializer[Any]):
    total = s.CharField()
    counter = s.IntegerField()
    record = s.IntegerField()


class CounterCheckSerializer(s.Serializer[Any]):
    target = CounterTotalsSerializer()
    presses = AskedPressSerializer(many=True, allow_null=True)
    differences = DifferenceSerializer(many=True)


class CounterTeamSerializer(s.Serializer[Team]):
    side = s.IntegerField()
    name = s.CharField()
    counter = CounterSerializer(allow_null=True)
    reading = ReadingSerializer(allow_null=True)
    record = CounterTotalsSerializer(source="column.now", allow_null=True)
    rounds = CounterTotalsSerializer(source="column.rounds", many=True, allow_null=True)
    check = CounterCheckSerializer(allow_null=True)
    question = ReadingSerializer(allow_null=True)
    takes_totals = s.BooleanField()
    presses = AskedPressSerializer(many=True, allow_null=True)


class CounterPanelSerializer(s.Serializer[Any]):
    has_cards = s.BooleanField(source="sheet.has_cards", default=False)
    rounds_scored = s.IntegerField(source="sheet.scored", default=0)
    teams = CounterTeamSerializer(many=True)
