"""What the event API takes. These check only the shape; the services check the rest."""

from typing import Any

from rest_framework import serializers
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    ListField,
)

from tournaments.models import Event, Pairing, Penalty, StaffMember
from tournaments.models.events import MAX_ROUNDS
from tournaments.services.arrangements import MAX_TABLE

_Input = serializers.Serializer[Any]


def _id(**options: Any) -> IntegerField:
    return IntegerField(min_value=1, max_value=999_999_999, **options)


def _round(**options: Any) -> IntegerField:
    return IntegerField(min_value=1, max_value=MAX_ROUNDS, **options)


class EventFilter(_Input):
    game = CharField(required=False)
    status = ChoiceField(Event.Status.values, required=False)


class EventFinish(_Input):
    open_lists = BooleanField(default=True, help_text="Let everyone see the deck lists.")


class EventLogFilter(_Input):
    q = CharField(default="", allow_blank=True, help_text="Words of a line, or its author's name.")


class StandingsFilter(_Input):
    after = _round(required=False, help_text="As they stood after this round.")


class NewStaff(_Input):
    name = CharField(max_length=200)
    duty = ChoiceField(StaffMember.Duty.choices)


class PastedNames(_Input):
    names = CharField(trim_whitespace=False, help_text="An entry a line, as on the Players page.")


class Joining(_Input):
    partners = ListField(child=CharField(), max_length=3, default=list)
    sides = ListField(child=CharField(), max_length=50, default=list)


class EntryArrangement(_Input):
    awarded_byes = ListField(child=_round(), max_length=MAX_ROUNDS)
    fixed_table = IntegerField(allow_null=True)


class EntryCheckIn(_Input):
    present = BooleanField(default=True)


class _ForMember(_Input):
    player = _id(required=False, help_text="Which member of a team. By default, you or its first.")


class EntrySides(_ForMember):
    sides = ListField(child=CharField(), max_length=50, help_text="The favourite first.")


class NewRegistration(_ForMember):
    deck = _id(required=False, help_text="One of your decks, or a public one.")
    version = _id(required=False, help_text="That deck's version. By default, its newest.")
    text = CharField(required=False, trim_whitespace=False, help_text="Or a list, in any format.")
    name = CharField(default="", allow_blank=True, help_text="The name of that list.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("deck" in attrs) == ("text" in attrs):
            raise serializers.ValidationError({"deck": "Give a deck or a text: one of the two."})
        return attrs


class NewPenalty(_Input):
    kind = ChoiceField(Penalty.Kind.choices)
    reason = CharField(max_length=200)


class NewRound(_Input):
    number = _round(required=False, help_text="Give it, and a repeated request pairs nothing new.")
    cut = BooleanField(
        default=None, allow_null=True, help_text="True cuts now; false plays one more round first."
    )
    by_hand = BooleanField(default=False, help_text="Leave everyone unseated.")


class RoundPublishing(_Input):
    with_clock = BooleanField(default=False)


class RoundTakingBack(_Input):
    discard_results = BooleanField(default=False)


class RoundSwap(_Input):
    entries = ListField(child=_id(), min_length=2, max_length=2)


class RoundSeating(_Input):
    entries = ListField(child=_id(), min_length=1, max_length=8)


class Minutes(_Input):
    minutes = IntegerField()


class Slip(_Input):
    table = IntegerField(min_value=1, max_value=MAX_TABLE)
    box = CharField(max_length=1)
    replace = BooleanField(default=False, help_text="It may change a confirmed result.")


class TableFilter(_Input):
    round = _round(required=False)
    entry = _id(required=False)
    out = BooleanField(default=False, help_text="Only those with no confirmed result.")


class TableReport(_Input):
    wins = ListField(
        child=IntegerField(), min_length=2, max_length=8, help_text="In the order of its places."
    )
    draws = IntegerField(default=0)
    forfeit = BooleanField(default=False)
    reason = CharField(default="", allow_blank=True, max_length=300)
    key = CharField(
        default="", allow_blank=True, max_length=64, help_text="Sent twice, it counts once."
    )


class TableVerdict(_Input):
    number = _id(help_text="The number of the result that you saw.")


class ByeCorrection(_Input):
    kind = ChoiceField([kind for kind in Pairing.Kind.values if kind != Pairing.Kind.TABLE])
