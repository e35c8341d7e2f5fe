from datetime import timedelta
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from accounts.actors import get_actor
from accounts.api.private import PrivateModelSerializer
from accounts.readers import may_read
from hall.api.fields import MarkdownField, RevisionField, WallTimeField
from hall.revisions import revision_of
from matches.api.serializers import MatchResultSerializer
from tournaments.models import (
    Entry,
    Event,
    Member,
    Pairing,
    Registration,
    Round,
    StaffMember,
)
from tournaments.selectors.rounds import current_round, next_step, planned_rounds, slip_boxes_for
from tournaments.selectors.versions import event_version
from tournaments.services.arrangements import arrangement_of
from tournaments.services.events import SETTINGS, settings_of


class _SecondsField(serializers.FloatField):
    def to_representation(self, value: timedelta) -> float:  # type: ignore[override]
        return round(value.total_seconds(), 1)


def _time_left() -> _SecondsField:
    help_text = "Negative once time is up; null until the clock is started."
    return _SecondsField(source="time_left", allow_null=True, help_text=help_text)


class EventSummarySerializer(serializers.ModelSerializer[Event]):
    size = IntegerField(read_only=True, help_text="Its entries, without the waiting list.")

    class Meta:
        model = Event
        fields: tuple[str, ...] = ("id", "name", "game", "status", "starts_at", "structure", "size")


class EventDetailSerializer(EventSummarySerializer):
    game = CharField()
    options = serializers.DictField(
        child=CharField(), required=False, help_text="The game's rules options."
    )
    version = serializers.SerializerMethodField(
        help_text="Poll with `?v=`: 204 means that nothing changed."
    )
    revision = serializers.SerializerMethodField(help_text=RevisionField().help_text)
    round = serializers.SerializerMethodField(help_text="The last published round.")
    rounds_before_cut = serializers.SerializerMethodField()
    next_step = serializers.SerializerMethodField(help_text="swiss, cut, bracket or finish.")
    started_at = WallTimeField(read_only=True, allow_null=True)
    about_html = MarkdownField("about")

    class Meta:
        model = Event
        read_only_fields = ("id", "status", "started_at", "announcement")
        _derived = ("size", "version", "revision", "round", "rounds_before_cut", "next_step")
        fields = (*read_only_fields, *SETTINGS, *_derived, "about_html")

    def get_revision(self, event: Event) -> str:
        return revision_of(settings_of(event))

    def get_version(self, event: Event) -> int:
        return int(self.context.get("version") or event_version(event.pk))

    def get_round(self, event: Event) -> int | None:
        round = current_round(event)
        return round.number if round else None

    def get_rounds_before_cut(self, event: Event) -> int:
        return planned_rounds(event)

    def get_next_step(self, event: Event) -> str:
        return next_step(event)


class EventChangeSerializer(EventDetailSerializer):
    revision = RevisionField()  # type: ignore[assignment]


class EventStaffSerializer(serializers.ModelSerializer[StaffMember]):
    name = CharField(source="player.name")

    class Meta:
        model = StaffMember
        fields = ("player", "name", "duty")


class EventLogLineSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    by = CharField(source="player.name", allow_null=True, help_text="Null for the hall itself.")
    action = CharField()
    text = CharField()


class EntryMemberSerializer(PrivateModelSerializer[Member]):
    player = IntegerField(source="player_id")
    name = CharField(source="player.name")
    sides = ListField(child=CharField(), help_text="Shown only to the entry and its judges.")

    class Meta:
        model = Member
        fields = ("player", "name", "sides")


class EventEntrySerializer(PrivateModelSerializer[Entry]):
    name = CharField()
    members = EntryMemberSerializer(many=True)
    awarded_byes = ListField(child=IntegerField())
    fixed_table = IntegerField(allow_null=True, help_text="Shown only to the entry and the staff.")
    paid_at = serializers.DateTimeField(
        allow_null=True, help_text="When its fee was ticked. Shown only to the entry and the staff."
    )
    entered_at = WallTimeField(required=False)

    class Meta:
        model = Entry
        fields = (
            *("id", "name", "members", "status", "checked_in", "paid_at"),
            *("awarded_byes", "fixed_table", "seed", "starting_seed", "out_after", "entered_at"),
        )


class EditableEntrySerializer(EventEntrySerializer):
    revision = serializers.SerializerMethodField(help_text="Of its byes and table, for the staff.")

    class Meta:
        model = Entry
        fields = (*EventEntrySerializer.Meta.fields, "revision")

    def get_revision(self, entry: Entry) -> str | None:
        actor = get_actor(self.context["request"])
        return revision_of(arrangement_of(entry)) if may_read(actor, entry, "fixed_table") else None


class LastEventSerializer(serializers.Serializer[Any]):
    name = CharField()
    at = serializers.DateTimeField()


class KnownPlayerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = CharField()
    last_event = LastEventSerializer(allow_null=True)


class KnownNamesSerializer(serializers.Serializer[Any]):
    known = KnownPlayerSerializer(many=True, help_text="The players whom the hall knew before.")
    names = ListField(child=CharField(), help_text="The names that were found in the text.")
    notes = ListField(child=CharField(), help_text="What was left out, and who was kept apart.")


class EnteredNamesSerializer(KnownNamesSerializer):
    entered = EventEntrySerializer(many=True)
    skipped = ListField(child=CharField(), help_text="Names that were already entered.")


class PassSerializer(serializers.Serializer[Any]):
    name = CharField()
    url = CharField(help_text="Shown only now.")


class PassesSerializer(serializers.Serializer[Any]):
    passes = PassSerializer(many=True)


class RegisteredCardSerializer(serializers.Serializer[Any]):
    name = CharField()
    count = IntegerField()
    sideboard = BooleanField()


class RegisteredDeckSerializer(PrivateModelSerializer[Registration]):
    player = IntegerField(source="member.player_id")
    name = CharField(help_text="The deck's name when it was registered.")
    version = IntegerField(source="version.number", allow_null=True)
    cards = RegisteredCardSerializer(source="version.entries", many=True)
    in_use = BooleanField()
    derived_from = {"cards": "version"}

    class Meta:
        model = Registration
        fields = (
            *("id", "player", "name", "version", "side"),
            *("unverified", "accepted", "in_use", "cards"),
        )

    def to_representation(self, instance: Registration) -> dict[str, Any]:
        """Give the cards the names that they have in the event, if the list may be read at all."""
        data = super().to_representation(instance)
        if data["cards"]:
            data["cards"] = self.fields["cards"].to_representation(instance.lines)
        return data


class EventRoundSerializer(serializers.ModelSerializer[Round]):
    name = CharField(source="__str__")
    published = BooleanField()
    seconds_left = _time_left()
    ends_at = WallTimeField(required=False, allow_null=True)
    paused_at = WallTimeField(required=False, allow_null=True)

    class Meta:
        model = Round
        fields = ("number", "name", "knockout", "published", "seconds_left", "ends_at", "paused_at")


class RoundReviewSerializer(serializers.Serializer[Any]):
    unseated = EventEntrySerializer(many=True)
    faults = ListField(child=CharField(), help_text="Why it cannot be published as it is.")
    warnings = ListField(child=CharField())
    seen = IntegerField(help_text="Send it with a change, to say that this is what you saw.")


class MisfitSerializer(serializers.Serializer[Any]):
    kind = CharField(help_text="result, cut, bracket, preview or finish.")
    text = CharField()
    repair = CharField(help_text="What posting this kind does. A result is entered at its table.")
    table_id = IntegerField(source="table.pk", allow_null=True)


class MisfitsSerializer(serializers.Serializer[Any]):
    misfits = MisfitSerializer(many=True)
    no_champion = CharField(help_text="Why finishing now gives no champion. Blank if it gives one.")
    seen = IntegerField()


class TablePlaceSerializer(serializers.Serializer[Any]):
    entry = IntegerField(source="entry_id")
    name = CharField(source="entry.name")
    sides = ListField(child=CharField())


class SlipBoxSerializer(serializers.Serializer[Any]):
    box = CharField(source="key")
    wins = ListField(source="score.wins", child=IntegerField())
    draws = IntegerField(source="score.draws")
    forfeit = BooleanField(source="score.forfeit")


class EventTableSerializer(serializers.ModelSerializer[Pairing]):
    round = IntegerField(source="round.number")
    places = TablePlaceSerializer(many=True, help_text="In turn order.")
    result = MatchResultSerializer(source="match.result", allow_null=True)
    seconds_left = _time_left()
    boxes = serializers.SerializerMethodField(help_text="The boxes of its paper slip.")

    class Meta:
        model = Pairing
        fields = (
            *("id", "round", "table", "kind", "places", "match"),
            *("result", "extra_minutes", "seconds_left", "boxes", "featured"),
        )

    @extend_schema_field(SlipBoxSerializer(many=True))
    def get_boxes(self, pairing: Pairing) -> Any:
        return SlipBoxSerializer(slip_boxes_for(pairing), many=True).data
