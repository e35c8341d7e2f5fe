from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, FloatField, IntegerField, ListField


class StandingShareSerializer(serializers.Serializer[Any]):
    earned = IntegerField()
    possible = IntegerField()
    value = FloatField(help_text="Raised to the event's floor.")


class StandingLineSerializer(serializers.Serializer[Any]):
    round = IntegerField()
    opponents = ListField(child=IntegerField())
    verdict = CharField(help_text="win, draw or loss.")
    points = IntegerField()
    won = IntegerField()
    lost = IntegerField()
    drawn = IntegerField()


class EventStandingSerializer(serializers.Serializer[Any]):
    rank = IntegerField(source="place")
    entry = IntegerField(source="entry.pk")
    player = CharField(source="entry.name")
    status = CharField(source="entry.status")
    points = IntegerField(source="standing.points")
    omw = FloatField(source="standing.omw")
    gw = FloatField(source="standing.gw")
    ogw = FloatField(source="standing.ogw")
    h2h = ListField(
        source="standing.h2h",
        child=IntegerField(),
        help_text="The points taken from those it is tied with, and then in each smaller tie.",
    )
    behind_on = CharField(
        source="standing.behind_on",
        allow_null=True,
        help_text="The criterion on which the entry above is ahead.",
    )
    kept_from = IntegerField(
        source="standing.kept_from",
        allow_null=True,
        help_text="If others advanced and it did not, the round whose standings gave it its rank.",
    )
    match_win = StandingShareSerializer(source="standing.match_win")
    game_win = StandingShareSerializer(source="standing.game_win")
    rounds = StandingLineSerializer(source="standing.rounds", many=True)


class EventPlacingSerializer(EventStandingSerializer):
    champion = BooleanField(help_text="True for at most one entry, once the event is finished.")


class BracketContenderSerializer(serializers.Serializer[Any]):
    entry = IntegerField(source="entry.pk", allow_null=True)
    name = CharField(source="entry.name", allow_null=True)
    seed = IntegerField(allow_null=True)
    games = IntegerField(allow_null=True)
    won = BooleanField()


class BracketBoutSerializer(serializers.Serializer[Any]):
    key = CharField(source="match.key")
    part = CharField(source="match.part", help_text="winners, losers or final.")
    column = IntegerField(source="match.round")
    title = CharField(source="match.title")
    state = CharField(source="match.state", help_text="waiting, ready, played or walkover.")
    contenders = BracketContenderSerializer(many=True)


class EventBracketSerializer(serializers.Serializer[Any]):
    begun = BooleanField(help_text="Until then it is the cut that today's standings would give.")
    bouts = BracketBoutSerializer(many=True)


class SideRecordSerializer(serializers.Serializer[Any]):
    side = CharField()
    players = IntegerField()
    won = IntegerField()
    lost = IntegerField()
    drawn = IntegerField()


class PlayedCardSerializer(serializers.Serializer[Any]):
    name = CharField()
    decks = IntegerField()
    copies = IntegerField()


class EventMetagameSerializer(serializers.Serializer[Any]):
    sides = SideRecordSerializer(many=True)
    cards = PlayedCardSerializer(many=True, help_text="Empty until the deck lists are open.")
