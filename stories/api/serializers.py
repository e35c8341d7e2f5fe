from typing import Any

from rest_framework import serializers

from games.registry import game_choices
from ratings.models import MatchOutcome
from stories.played import Way


class OpponentsQuerySerializer(serializers.Serializer[Any]):
    opponent = serializers.CharField(default="", allow_blank=True, help_text="Part of a name.")
    game = serializers.ChoiceField(game_choices(), required=False)
    way = serializers.ChoiceField(Way.choices, required=False)
    to = serializers.DateField(required=False, help_text="The last day, in the hall's time zone.")

    def get_fields(self) -> dict[str, Any]:
        first_day = serializers.DateField(required=False, help_text="The first day.")
        return super().get_fields() | {"from": first_day}


class PlayerMatchesQuerySerializer(OpponentsQuerySerializer):
    opponent_id = serializers.IntegerField(required=False, min_value=1)
    deck = serializers.CharField(default="", allow_blank=True, help_text="The player's own.")
    result = serializers.ChoiceField(MatchOutcome.choices, required=False)


class SeenDeckSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    url = serializers.CharField(help_text="The path of its page; empty if it has none for you.")


class SeenSeatSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    player_id = serializers.IntegerField()
    deck = SeenDeckSerializer(allow_null=True)


class PlayedMatchSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField(source="match.id")
    game = serializers.CharField(source="match.game")
    title = serializers.CharField(source="match.title")
    way = serializers.CharField(source="match.way", help_text="event, casual or online")
    event = serializers.IntegerField(source="match.event_id", allow_null=True)
    at = serializers.DateTimeField(source="match.at")
    result = serializers.CharField(allow_null=True, help_text="won, lost or drew, once confirmed")
    wins = serializers.ListField(
        source="match.own_score.wins",
        child=serializers.IntegerField(),
        allow_null=True,
        help_text="The games that each side won, the player's own first.",
    )
    forfeit = serializers.BooleanField(source="match.forfeit")
    deck = SeenDeckSerializer(allow_null=True)
    partners = SeenSeatSerializer(many=True)
    opponents = SeenSeatSerializer(many=True)


class WayRecordSerializer(serializers.Serializer[Any]):
    wins = serializers.IntegerField(source="won")
    losses = serializers.IntegerField(source="lost")
    draws = serializers.IntegerField(source="drew")


class OpponentSerializer(serializers.Serializer[Any]):
    opponent = serializers.CharField()
    opponent_id = serializers.IntegerField()
    wins = serializers.IntegerField(source="records.total.won")
    losses = serializers.IntegerField(source="records.total.lost")
    draws = serializers.IntegerField(source="records.total.drew")
    by_way = serializers.DictField(source="records.by_way", child=WayRecordSerializer())
    last_met = serializers.DateTimeField()
