"""Standings, the bracket and the metagame."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, FloatField, IntegerField, ListField

from tournaments.api import requests
from tournaments.api.base import Resource
from tournaments.selectors import listings, metagame
from tournaments.selectors.bracket import bracket_of

_Output = serializers.Serializer[Any]


class StandingShare(_Output):
    earned = IntegerField()
    possible = IntegerField()
    value = FloatField(help_text="Raised to the event's floor.")


class StandingLine(_Output):
    round = IntegerField()
    opponents = ListField(child=IntegerField())
    verdict = CharField(help_text="win, draw or loss.")
    points = IntegerField()
    won = IntegerField()
    lost = IntegerField()
    drawn = IntegerField()


class EventStanding(_Output):
    rank = IntegerField(source="place")
    entry = IntegerField(source="entry.pk")
    player = CharField(source="entry.name")
    status = CharField(source="entry.status")
    points = IntegerField(source="standing.points")
    omw = FloatField(source="standing.omw")
    gw = FloatField(source="standing.gw")
    ogw = FloatField(source="standing.ogw")
    behind_on = CharField(
        source="standing.behind_on", allow_null=True, help_text="What the one above leads by."
    )
    match_win = StandingShare(source="standing.match_win")
    game_win = StandingShare(source="standing.game_win")
    rounds = StandingLine(source="standing.rounds", many=True)


class BracketContender(_Output):
    entry = IntegerField(source="entry.pk", allow_null=True)
    name = CharField(source="entry.name", allow_null=True)
    seed = IntegerField(allow_null=True)
    games = IntegerField(allow_null=True)
    won = BooleanField()


class BracketBout(_Output):
    key = CharField(source="match.key")
    part = CharField(source="match.part", help_text="winners, losers or final.")
    column = IntegerField(source="match.round")
    title = CharField(source="match.title")
    state = CharField(source="match.state", help_text="waiting, ready, played or walkover.")
    contenders = BracketContender(many=True)


class EventBracket(_Output):
    begun = BooleanField(help_text="Until then it is the cut that today's standings would give.")
    bouts = BracketBout(many=True)


class SideRecord(_Output):
    side = CharField()
    players = IntegerField()
    won = IntegerField()
    lost = IntegerField()
    drawn = IntegerField()


class PlayedCard(_Output):
    name = CharField()
    decks = IntegerField()
    copies = IntegerField()


class EventMetagame(_Output):
    sides = SideRecord(many=True)
    cards = PlayedCard(many=True, help_text="Empty until the deck lists are open.")


class Sheets(Resource):
    @extend_schema(parameters=[requests.StandingsFilter], responses=EventStanding(many=True))
    @action(detail=True, serializer_class=EventStanding)
    def standings(self, request: Request, event_id: int) -> Response:
        """The Swiss standings, with their arithmetic. The cut never changes them."""
        through = self.given(requests.StandingsFilter).get("after")
        return self.paged(listings.standings_rows(self.event, through))

    @extend_schema(responses=EventStanding(many=True))
    @action(detail=True, serializer_class=EventStanding)
    def placings(self, request: Request, event_id: int) -> Response:
        """The final order: by the bracket, then by the standings, and the disqualified last."""
        return self.paged(listings.final_rows(self.event))

    @action(detail=True, serializer_class=EventBracket)
    def bracket(self, request: Request, event_id: int) -> Response:
        event = self.event
        parts = listings.bracket_columns(event).values() if event.has_bracket else ()
        bouts = [bout for columns in parts for column in columns for bout in column]
        return self.one({"begun": bracket_of(event) is not None, "bouts": bouts})

    @action(detail=True, serializer_class=EventMetagame)
    def metagame(self, request: Request, event_id: int) -> Response:
        """How each faction or pantheon did, and the cards that were brought most."""
        event = self.event
        return self.one(
            {"sides": metagame.side_records(event), "cards": metagame.most_played_cards(event)}
        )
