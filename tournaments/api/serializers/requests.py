"""The event API's request bodies and queries. The services check everything but their shape."""

from typing import Any

from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, ChoiceField, IntegerField, ListField

from accounts.api.serializers import new_people_field
from files.tables import MAX_COLUMNS
from hall.api.fields import RevisionField
from tournaments.models import Event, StaffMember
from tournaments.models.events import MAX_ENTRIES, MAX_ROUNDS
from tournaments.services.arrangements import MAX_TABLE
from tournaments.services.seats import GAMES_WITHOUT_TABLE


def _id(**options: Any) -> IntegerField:
    return IntegerField(min_value=1, max_value=999_999_999, **options)


def _round(**options: Any) -> IntegerField:
    return IntegerField(min_value=1, max_value=MAX_ROUNDS, **options)


def _replaces() -> IntegerField:
    help_text = "The number of the result that you saw, or 0 for none. Any other is not replaced."
    return IntegerField(min_value=0, max_value=999_999_999, required=False, help_text=help_text)


def _despite_penalty() -> BooleanField:
    return BooleanField(default=False, help_text="The staff mean a score that leaves a loss out.")


class SeenSerializer(serializers.Serializer[Any]):
    seen = IntegerField(
        min_value=0,
        max_value=2**53,
        required=False,
        help_text="The `seen` of the round's review. A change since that matters here gives 409.",
    )


class EventRepairSerializer(SeenSerializer):
    kind = ChoiceField(["cut", "bracket", "advance", "preview", "finish"])


class EventFilterSerializer(serializers.Serializer[Any]):
    game = CharField(required=False)
    status = ChoiceField(Event.Status.values, required=False)


class EntryFilterSerializer(serializers.Serializer[Any]):
    name = CharField(
        default="",
        allow_blank=True,
        max_length=200,
        help_text="A player's name or a part of it, in any case, with or without accents.",
    )


class EventFinishSerializer(SeenSerializer):
    open_lists = BooleanField(default=False, help_text="Show everyone the lists that were played.")


class EventLogFilterSerializer(serializers.Serializer[Any]):
    q = CharField(default="", allow_blank=True, help_text="Words of a line, or its author's name.")


class StandingsFilterSerializer(serializers.Serializer[Any]):
    after = _round(required=False, help_text="As they stood after this round.")


class NewStaffSerializer(serializers.Serializer[Any]):
    name = CharField(max_length=200)
    duty = ChoiceField(StaffMember.Duty.choices)


class NamesSerializer(serializers.Serializer[Any]):
    names = CharField(trim_whitespace=False, help_text="One entry a line, as on the Players page.")
    columns = ListField(
        child=IntegerField(min_value=1, max_value=MAX_COLUMNS),
        max_length=8,
        default=list,
        help_text="A sheet's columns of names, counted from 1. By default they are guessed.",
    )


class PastedNamesSerializer(NamesSerializer):
    new = new_people_field(MAX_ENTRIES)


class WantedPassesSerializer(serializers.Serializer[Any]):
    entry = IntegerField(required=False, help_text="Without it, every guest gets a pass.")
    replace = BooleanField(default=False, help_text="End these guests' earlier passes.")


class JoiningSerializer(serializers.Serializer[Any]):
    partners = ListField(child=CharField(), max_length=3, default=list)
    new = new_people_field(3)
    sides = ListField(child=CharField(), max_length=50, default=list)


class EntryArrangementSerializer(serializers.Serializer[Any]):
    awarded_byes = ListField(child=_round(), max_length=MAX_ROUNDS)
    fixed_table = IntegerField(allow_null=True)
    revision = RevisionField()


class SeedingSerializer(serializers.Serializer[Any]):
    entries = ListField(
        child=_id(), max_length=MAX_ENTRIES, help_text="The seeds, best first. The rest draw lots."
    )
    revision = RevisionField()


class EntryCheckInSerializer(serializers.Serializer[Any]):
    present = BooleanField(default=True)


class _ForMemberSerializer(serializers.Serializer[Any]):
    player = _id(required=False, help_text="Which member of a team. By default, you or its first.")


class EntrySidesSerializer(_ForMemberSerializer):
    sides = ListField(child=CharField(), max_length=50, help_text="The favourite first.")


class NewRegistrationSerializer(_ForMemberSerializer):
    deck = _id(required=False, help_text="One of your decks, or a public one.")
    version = _id(required=False, help_text="That deck's version. By default, its newest.")
    text = CharField(required=False, trim_whitespace=False, help_text="Or a list, in any format.")
    name = CharField(default="", allow_blank=True, help_text="The name of that list.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("deck" in attrs) == ("text" in attrs):
            raise serializers.ValidationError({"deck": "Give a deck or a text: one of the two."})
        unused, needs = ("name", "text") if "deck" in attrs else ("version", "deck")
        if attrs.get(unused):
            raise serializers.ValidationError({unused: f"This goes only with a {needs}."})
        return attrs


class NewRoundSerializer(serializers.Serializer[Any]):
    number = _round(required=False, help_text="With this, repeating the request pairs nothing new.")
    cut = BooleanField(
        default=None, allow_null=True, help_text="True cuts now; false plays one more round first."
    )
    by_hand = BooleanField(default=False, help_text="Leave everyone unseated.")


class RoundPublishingSerializer(SeenSerializer):
    with_clock = BooleanField(default=False)


class RoundTakingBackSerializer(SeenSerializer):
    discard_results = BooleanField(default=False)


class RoundSwapSerializer(SeenSerializer):
    entries = ListField(child=_id(), min_length=2, max_length=2)


class RoundSeatingSerializer(SeenSerializer):
    entries = ListField(child=_id(), min_length=1, max_length=8)


class MinutesSerializer(serializers.Serializer[Any]):
    minutes = IntegerField()


class SlipSerializer(serializers.Serializer[Any]):
    table = IntegerField(min_value=1, max_value=MAX_TABLE)
    box = CharField(max_length=1)
    replace = BooleanField(default=False, help_text="It may change a confirmed result.")
    entries = ListField(
        child=_id(), max_length=8, required=False, help_text="Those whom the slip names, in order."
    )
    replaces = _replaces()
    despite_penalty = _despite_penalty()


class TableFilterSerializer(serializers.Serializer[Any]):
    round = _round(required=False)
    entry = _id(required=False)
    out = BooleanField(default=False, help_text="Only those with no confirmed result.")


class TableReportSerializer(serializers.Serializer[Any]):
    wins = ListField(child=IntegerField(), min_length=2, max_length=8, help_text="In turn order.")
    draws = IntegerField(default=0)
    forfeit = BooleanField(default=False)
    reason = CharField(default="", allow_blank=True, max_length=300)
    key = CharField(default="", allow_blank=True, max_length=64, help_text="A repeat counts once.")
    replaces = _replaces()
    despite_penalty = _despite_penalty()


class TableVerdictSerializer(serializers.Serializer[Any]):
    number = _id(help_text="The number of the result that you saw.")


class ByeCorrectionSerializer(serializers.Serializer[Any]):
    kind = ChoiceField([kind.value for kind in GAMES_WITHOUT_TABLE])
