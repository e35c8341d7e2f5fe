"""What the judges' part of the API takes and gives."""

from typing import Any

from rest_framework import serializers
from rest_framework.serializers import CharField, ChoiceField, IntegerField

from accounts.api.private import PrivateModelSerializer
from hall.api.fields import RevisionField, WallTimeField
from hall.revisions import revision_of
from matches.models import MAX_ANNOUNCEMENT
from tournaments.api.serializers.responses import RegisteredCardSerializer
from tournaments.models import DeckCheck, Infraction, JudgeCall, Penalty
from tournaments.models.judging import MAX_INFRACTION_NAME, SEVERITIES
from tournaments.services.infractions import details_of


def _id(**options: Any) -> IntegerField:
    return IntegerField(min_value=1, max_value=999_999_999, **options)


class OpenCallSerializer(serializers.Serializer[Any]):
    table_id = IntegerField(source="pairing_id")
    table = IntegerField(source="pairing.table")
    called_at = WallTimeField()
    seconds_waited = serializers.SerializerMethodField()
    claimed_by = IntegerField(source="claimed_by_id", allow_null=True, help_text="A player's id.")
    judge = CharField(source="claimed_by.name", allow_null=True, help_text="Null while it waits.")

    def get_seconds_waited(self, call: JudgeCall) -> int:
        return int(call.age.total_seconds())


class CallClaimSerializer(serializers.Serializer[Any]):
    take_from = _id(required=False, help_text="To take it over: the `claimed_by` that you saw.")


class NewPenaltySerializer(serializers.Serializer[Any]):
    kind = ChoiceField(Penalty.Kind.choices)
    infraction = _id(required=False, allow_null=True, help_text="Its id in `/infractions/`.")
    reason = CharField(
        max_length=200, default="", allow_blank=True, help_text="Needed without an infraction."
    )


class EntryPenaltySerializer(PrivateModelSerializer[Penalty]):
    table = IntegerField(source="pairing_id", allow_null=True, help_text="Where it applied.")
    name = CharField(source="entry.name")
    judge = CharField(source="given_by.name", allow_null=True)

    class Meta:
        model = Penalty
        fields = (
            *("id", "entry", "name", "kind", "infraction", "infraction_name", "reason"),
            *("table", "judge", "given_in", "given_at"),
        )


class EarlierPenaltySerializer(serializers.Serializer[Any]):
    event = IntegerField(source="entry.event_id")
    event_name = CharField(source="entry.event.name")
    kind = ChoiceField(Penalty.Kind.choices)
    infraction_name = CharField()
    given_at = serializers.DateTimeField()


class SuggestionSerializer(serializers.Serializer[Any]):
    infraction = IntegerField(source="infraction.pk")
    name = CharField(source="infraction.name")
    earlier = IntegerField(help_text="How many penalties the entry has for it in this event.")
    kind = ChoiceField(SEVERITIES)


class ConductSerializer(serializers.Serializer[Any]):
    suggestions = SuggestionSerializer(many=True)
    history = EarlierPenaltySerializer(many=True, help_text="From other events, the latest first.")
    history_hidden = CharField(help_text="Why you are not shown the history. Blank if you are.")


class InfractionSerializer(serializers.ModelSerializer[Infraction]):
    name = CharField(max_length=MAX_INFRACTION_NAME)
    revision = serializers.SerializerMethodField(help_text=RevisionField().help_text)

    class Meta:
        model = Infraction
        fields = ("id", "name", "usual_penalty", "retired", "revision")

    def get_revision(self, infraction: Infraction) -> str:
        return revision_of(details_of(infraction))


class InfractionChangeSerializer(InfractionSerializer):
    revision = RevisionField()  # type: ignore[assignment]


class DeckCheckSerializer(PrivateModelSerializer[DeckCheck]):
    name = CharField(source="entry.name")
    table_id = IntegerField(allow_null=True, help_text="Null if the entry has lost that table.")
    judge = CharField(source="judge.name", allow_null=True)
    outcome = CharField(help_text="passed or failed. Blank while the check is under way.")

    class Meta:
        model = DeckCheck
        fields = (
            *("entry", "name", "round", "table", "table_id"),
            *("judge", "begun_at", "outcome", "note"),
        )


class ListSheetSerializer(serializers.Serializer[Any]):
    entry = IntegerField(source="deck.member.entry_id")
    player = CharField(source="deck.member.player.name")
    table = IntegerField(allow_null=True)
    name = CharField(source="deck.name")
    side = CharField(source="deck.side")
    accepted = serializers.BooleanField(source="deck.accepted")
    cards = RegisteredCardSerializer(source="deck.lines", many=True)


class ListOrderSerializer(serializers.Serializer[Any]):
    by = ChoiceField(["name", "table"], default="name")


class TableCheckSerializer(serializers.Serializer[Any]):
    table_id = IntegerField()
    checks = DeckCheckSerializer(many=True)
    lists = ListSheetSerializer(many=True)
    minutes = IntegerField(help_text="The extension that the check has earned so far.")


class CheckOutcomeSerializer(serializers.Serializer[Any]):
    entry = _id()
    outcome = ChoiceField(DeckCheck.Outcome.choices)
    note = CharField(max_length=200, default="", allow_blank=True)


class CheckOutcomesSerializer(serializers.Serializer[Any]):
    checks = CheckOutcomeSerializer(many=True, max_length=8)  # type: ignore[call-arg]


class AnnouncementSerializer(serializers.Serializer[Any]):
    text = CharField(source="announcement", max_length=MAX_ANNOUNCEMENT)
    at = serializers.DateTimeField(source="announced_at", read_only=True, allow_null=True)
