from typing import Any

from rest_framework import serializers


class LadderQuerySerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text="Such as `mythrel`.")
    ladder = serializers.CharField(default="", allow_blank=True, help_text="`events` by default.")


class LadderSearchSerializer(LadderQuerySerializer):
    q = serializers.CharField(default="", allow_blank=True, help_text="Part of a player's name.")
    resting = serializers.BooleanField(
        default=None, allow_null=True, help_text="Only those who are resting, or who are not."
    )


class RatingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Among everyone on the ladder.")
    place = serializers.IntegerField(allow_null=True, help_text="Among those who are not resting.")
    resting = serializers.BooleanField(source="rating.is_resting")
    played_at = serializers.DateTimeField(source="rating.played_at")
    player = serializers.CharField(source="rating.player.name")
    player_id = serializers.IntegerField(source="rating.player_id")
    rating = serializers.FloatField(source="rating.value", help_text="Unrounded.")
    game = serializers.CharField(source="rating.game")
    ladder = serializers.CharField(source="rating.ladder")
    wins = serializers.IntegerField(source="rating.won")
    losses = serializers.IntegerField(source="rating.lost")
    draws = serializers.IntegerField(source="rating.drew")


class RatingTermSerializer(serializers.Serializer[Any]):
    """The result against one other side. The rating change is the mean over all sides."""

    own = serializers.FloatField()
    other = serializers.FloatField()
    score = serializers.FloatField()
    expected = serializers.FloatField()
    k = serializers.FloatField()
    change = serializers.FloatField()


class RatingChangeSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField(source="change.match_id")
    finished_at = serializers.DateTimeField(source="change.finished_at")
    player = serializers.CharField(source="change.player.name")
    player_id = serializers.IntegerField(source="change.player_id")
    verdict = serializers.CharField(source="change.verdict", help_text="won, lost or drew")
    before = serializers.FloatField(source="change.before")
    after = serializers.FloatField(source="change.after")
    terms = RatingTermSerializer(many=True)


class HeadToHeadSerializer(serializers.Serializer[Any]):
    opponent = serializers.CharField()
    opponent_id = serializers.IntegerField()
    wins = serializers.IntegerField(source="won")
    losses = serializers.IntegerField(source="lost")
    draws = serializers.IntegerField(source="drew")
