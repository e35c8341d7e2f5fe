from datetime import datetime
from typing import Any

from rest_framework import serializers

from broadcast.models import LEAST_DELAY, MOST_DELAY, USUAL_DELAY, Broadcast, CasterLink, Tally
from broadcast.selectors.casting import DelayedGame
from broadcast.selectors.overlay import Overlay
from broadcast.selectors.totals import holders, total_name
from broadcast.services.counting import MAX_TOTAL
from games.core.views import View
from hall import steady
from matches.api.serializers import LogEntrySerializer
from matches.api.view_schema import EngineField

MAX_ID = 2**62


def _numbers(help_text: str, **options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), help_text=help_text, **options)


class StreamVersionSerializer(serializers.Serializer[Any]):
    v = serializers.CharField(
        required=False, allow_blank=True, help_text="Answer 204 while this is the `version`."
    )


class OverlaySideSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField()
    name = serializers.CharField()
    players = serializers.ListField(child=serializers.CharField())
    plays_as = serializers.CharField()
    record = _numbers("Swiss wins, losses and draws before this round.", allow_null=True)
    seed = serializers.IntegerField(allow_null=True)
    wins = serializers.IntegerField(help_text="The games won in this match.")
    running_total = serializers.IntegerField(allow_null=True)
    totals = _numbers("One for each player, or one that partners share. Empty if nobody counts.")
    won = serializers.BooleanField()


class FeatureMatchSerializer(serializers.Serializer[Overlay]):
    id = serializers.IntegerField(source="pairing.pk", help_text="The table's id.")
    match = serializers.IntegerField(source="pairing.match_id")
    table = serializers.IntegerField(source="pairing.table")
    round = serializers.IntegerField(source="pairing.round.number")
    round_name = serializers.CharField(source="pairing.round")
    best_of = serializers.IntegerField()
    game = serializers.IntegerField(allow_null=True, help_text="The game in play, if it is known.")
    seconds_left = serializers.FloatField(
        allow_null=True, help_text="With the table's extension. Count it down unless `paused`."
    )
    paused = serializers.BooleanField()
    total = serializers.CharField(help_text="What the `totals` are, such as life.")
    counted_by = serializers.CharField(help_text="`record` or `counter`, or empty.")
    sides = OverlaySideSerializer(many=True, help_text="In turn order.")
    mirrored = serializers.BooleanField(help_text="The camera sees the first side on the right.")
    result = serializers.CharField(help_text="In words, once it is confirmed.")


class OverlaySerializer(serializers.Serializer[Any]):
    version = serializers.CharField()
    name = serializers.CharField(help_text="The event's.")
    feature = FeatureMatchSerializer(allow_null=True)


class BroadcastSerializer(serializers.ModelSerializer[Broadcast]):
    class Meta:
        model = Broadcast
        fields = ("camera_table", "mirrored")


class FeatureRequestSerializer(serializers.Serializer[Any]):
    move = serializers.BooleanField(default=True, help_text="To the camera's table, if one is set.")
    seen = serializers.IntegerField(
        required=False, min_value=0, max_value=MAX_ID, help_text="As a round's `review/` gave it."
    )


class TallySerializer(serializers.Serializer[Tally]):
    game = serializers.IntegerField()
    total = serializers.SerializerMethodField(help_text="What is counted, such as life.")
    names = serializers.SerializerMethodField(help_text="Whose each of the `totals` is.")
    totals = serializers.SerializerMethodField()
    winners = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="The side, in each earlier game."
    )

    def get_total(self, tally: Tally) -> str:
        return total_name(tally.match)

    def get_names(self, tally: Tally) -> list[str]:
        return [" & ".join(map(str, seats)) for seats in holders(tally.match)]

    def get_totals(self, tally: Tally) -> list[int]:
        return list(tally.totals[-1])


class TallyGameSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField(required=False, help_text="409 unless it is the game in play.")


class TallyTapSerializer(TallyGameSerializer):
    place = serializers.IntegerField(help_text="Which of the `totals`, from 0.")
    change = serializers.IntegerField(min_value=-MAX_TOTAL, max_value=MAX_TOTAL)


class TallyWinnerSerializer(TallyGameSerializer):
    winner = serializers.IntegerField(allow_null=True, help_text="A side, or null for a draw.")


class CasterLinkRequestSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=1,
        max_value=MAX_ID,
        help_text="A table's id. Without it, the link follows the feature match.",
    )
    delay_minutes = serializers.IntegerField(
        default=USUAL_DELAY, min_value=LEAST_DELAY, max_value=MOST_DELAY
    )


class CasterLinkSerializer(serializers.Serializer[CasterLink]):
    id = serializers.IntegerField()
    table = serializers.IntegerField(source="pairing_id", allow_null=True)
    delay_minutes = serializers.IntegerField()
    made_by = serializers.CharField(allow_null=True)
    expires_at = serializers.SerializerMethodField()

    def get_expires_at(self, link: CasterLink) -> datetime:
        return steady.to_wall(link.expires_at)


class CasterLinksSerializer(serializers.Serializer[Any]):
    links = CasterLinkSerializer(many=True)


class NewCasterLinkSerializer(serializers.Serializer[Any]):
    link = CasterLinkSerializer()
    url = serializers.URLField(help_text="It is shown only this once.")


class DelayedGameSerializer(serializers.Serializer[DelayedGame]):
    match = serializers.IntegerField(source="match.pk")
    names = serializers.ListField(source="match.side_names", child=serializers.CharField())
    wins = _numbers("The games that each side had won before this one.")
    game = serializers.IntegerField(source="game.number")
    move = serializers.IntegerField()
    view = EngineField(View)
    log = LogEntrySerializer(many=True, help_text="The last moves, the latest first.")


class CastSerializer(serializers.Serializer[Any]):
    version = serializers.CharField()
    delay_minutes = serializers.IntegerField()
    shown = DelayedGameSerializer(allow_null=True, help_text="Null until a move is old enough.")
