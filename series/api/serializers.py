from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from hall.api.fields import RevisionField
from hall.revisions import revision_of
from series.models import MAX_PLACES, Series
from series.selectors.regulars import MAX_OFFERED
from series.services.repeating import MAX_WEEKS
from series.services.series import SETTINGS, settings_of
from tournaments.api.serializers.responses import EventEntrySerializer, EventSummarySerializer
from tournaments.models import Event, Structure


def _id(**options: Any) -> IntegerField:
    return IntegerField(min_value=1, max_value=999_999_999, **options)


def _teams(**options: Any) -> ListField:
    return ListField(
        child=ListField(child=_id(), min_length=1, max_length=4),
        max_length=MAX_OFFERED,
        help_text="Each entry as the ids of its players: [[3], [7]], or for teams [[3, 7]].",
        **options,
    )


class SeriesSerializer(serializers.ModelSerializer[Series]):
    place_points = ListField(
        child=IntegerField(), max_length=MAX_PLACES, required=False, help_text="From first place."
    )
    revision = serializers.SerializerMethodField(help_text=RevisionField().help_text)

    class Meta:
        model = Series
        fields = ("id", *SETTINGS, "revision")

    def get_revision(self, series: Series) -> str:
        return revision_of(settings_of(series))


class SeriesChangeSerializer(SeriesSerializer):
    revision = RevisionField()  # type: ignore[assignment]


class SeriesFilterSerializer(serializers.Serializer[Any]):
    name = CharField(required=False)
    event = _id(required=False, help_text="The series that has this event.")


class SeriesStandingsFilterSerializer(serializers.Serializer[Any]):
    best = IntegerField(min_value=1, required=False, help_text="In place of the series' own.")


class SeriesStandingSerializer(serializers.Serializer[Any]):
    rank = IntegerField(source="row.rank", help_text="Shared by those who are level on everything.")
    player = CharField(source="name")
    player_id = IntegerField(source="row.player")
    points = IntegerField(source="row.points")
    events = IntegerField(source="row.events", help_text="Those played, counted or not.")
    titles = IntegerField(source="row.titles")
    wins = IntegerField(source="row.wins")
    best_place = IntegerField(source="row.place", allow_null=True)
    behind_on = CharField(source="row.behind_on", help_text="What puts the row above ahead.")


class EventScoreSerializer(serializers.Serializer[Any]):
    event = IntegerField(source="finish.event")
    place = IntegerField(source="finish.place")
    points = IntegerField()
    counts = BooleanField(help_text="Whether it is among the player's best.")


class SeriesEventSerializer(EventSummarySerializer):
    final = BooleanField(help_text="A final gives no points.")

    class Meta:
        model = Event
        fields = (*EventSummarySerializer.Meta.fields, "final")


class AddedEventSerializer(serializers.Serializer[Any]):
    event = _id()
    final = BooleanField(default=False, help_text="A final gives no points.")


class NewFinalSerializer(serializers.Serializer[Any]):
    top = IntegerField(min_value=2, max_value=MAX_OFFERED - 1, required=False)
    finalists = _teams(required=False)
    name = CharField(max_length=100, required=False)
    starts_at = serializers.DateTimeField(required=False)
    structure = serializers.ChoiceField(Structure.choices, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("top" in attrs) == ("finalists" in attrs):
            raise serializers.ValidationError({"top": "Give `top` or `finalists`: one of the two."})
        return attrs


class RunAgainSerializer(serializers.Serializer[Any]):
    name = CharField(max_length=100, required=False)
    starts_at = serializers.DateTimeField(required=False, help_text="By default, the next week.")
    weeks = IntegerField(min_value=1, max_value=MAX_WEEKS, default=1)
    series = CharField(
        required=False, allow_blank=True, help_text="A name, or blank for none. By default its own."
    )
    regulars = _teams(required=False)


class CopiedEventsSerializer(serializers.Serializer[Any]):
    events = EventSummarySerializer(many=True)


class RegularSerializer(serializers.Serializer[Any]):
    players = ListField(child=IntegerField())
    name = CharField()
    events = IntegerField(help_text="How many of the recent events they entered.")


class ChosenRegularsSerializer(serializers.Serializer[Any]):
    regulars = _teams()


class EnteredRegularsSerializer(serializers.Serializer[Any]):
    entered = EventEntrySerializer(many=True)
