from typing import Any

from rest_framework import serializers

from accounts.api.private import PrivateModelSerializer
from accounts.api.serializers import new_people_field
from files.text import MAX_LINE_LENGTH, MAX_TEXT_BYTES
from games.core.views import MoveOption, View
from games.registry import game_choices
from matches.api.view_schema import EngineField
from matches.models import Comment, Match, MatchGame, Result, Seat
from matches.services.casual import BEST_OF
from matches.services.play import MAX_OWN
from matches.services.replays import MAX_COMMENT_LENGTH

MAX_ID = 2**31 - 1


class MatchSeatSerializer(serializers.ModelSerializer[Seat]):
    name = serializers.CharField(source="player.name")

    class Meta:
        model = Seat
        fields = (
            "position",
            "side",
            "player",
            "name",
            "plays_as",
            "wants_rating",
            "shows_cards",
            "ready",
        )


class MatchResultSerializer(PrivateModelSerializer[Result]):
    wins = serializers.ListField(child=serializers.IntegerField())
    status = serializers.CharField(help_text="reported, confirmed or disputed.")

    class Meta:
        model = Result
        fields = (
            "number",
            "wins",
            "draws",
            "forfeit",
            "all_lose",
            "on_time",
            "status",
            "reason",
            "created_at",
        )


class MatchGameSerializer(serializers.ModelSerializer[MatchGame]):
    order = serializers.ListField(
        child=serializers.IntegerField(), help_text="Seat positions, in turn order."
    )
    leaders = serializers.ListField(child=serializers.IntegerField(), allow_null=True)
    points = serializers.ListField(child=serializers.IntegerField())
    conceded = serializers.ListField(
        child=serializers.IntegerField(), help_text="The sides that conceded or left it."
    )

    class Meta:
        model = MatchGame
        fields = (
            "number", "order", "last_number", "last_key", "leaders", "points", "ending",
            "partly_manual", "conceded", "set_aside",
        )  # fmt: skip


class MatchSerializer(serializers.ModelSerializer[Match]):
    mode = serializers.CharField(help_text="table or dealt.")
    options = serializers.DictField(child=serializers.CharField())
    seats = MatchSeatSerializer(many=True)
    result = MatchResultSerializer(allow_null=True)
    games = MatchGameSerializer(many=True)

    class Meta:
        model = Match
        fields = (
            "id", "game", "title", "mode", "options", "best_of", "running_total", "ladder",
            "uploaded", "opened", "version", "created_at", "seats", "result", "games",
        )  # fmt: skip


class MatchFilterSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(game_choices(), required=False)
    player = serializers.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    event = serializers.IntegerField(required=False, min_value=1, max_value=MAX_ID)


class NewMatchSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(game_choices())
    others = serializers.ListField(child=serializers.CharField(), max_length=16, default=list)
    new = new_people_field(16)
    deck = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_ID, help_text="One of your decks."
    )
    options = serializers.DictField(child=serializers.CharField(max_length=40), default=dict)
    best_of = serializers.ChoiceField(BEST_OF, default=1)
    running_total = serializers.BooleanField(default=False)
    rated = serializers.BooleanField(default=False)


class MatchReportSerializer(serializers.Serializer[Any]):
    wins = serializers.ListField(
        child=serializers.IntegerField(), max_length=16, help_text="Games won, side by side."
    )
    draws = serializers.IntegerField(default=0)
    forfeit = serializers.BooleanField(default=False)
    reason = serializers.CharField(max_length=300, default="", allow_blank=True)
    key = serializers.CharField(
        max_length=64, default="", help_text="Sent twice, a report counts once."
    )
    replaces = serializers.IntegerField(
        min_value=0,
        max_value=MAX_ID,
        required=False,
        help_text="The number of the result that you saw, or 0 for none. No other is replaced.",
    )


class ShownResultSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(
        min_value=1, max_value=MAX_ID, help_text="The version that you saw."
    )


class RatingWishSerializer(serializers.Serializer[Any]):
    rated = serializers.BooleanField()


class ShowCardsSerializer(serializers.Serializer[Any]):
    show = serializers.BooleanField()
    everyone = serializers.BooleanField(default=False, help_text="Every seat's, for an official.")


class SideboardingSerializer(serializers.Serializer[Any]):
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text="The next game's deck, by card name."
    )


class StartGameSerializer(serializers.Serializer[Any]):
    first = serializers.IntegerField(
        required=False, help_text="The position of the seat that starts."
    )
    anyway = serializers.BooleanField(
        default=False, help_text="Do not wait for those who may be sideboarding."
    )


class ReopenGameSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=300, default="", allow_blank=True)


class NewMoveSerializer(serializers.Serializer[Any]):
    line = serializers.CharField(max_length=MAX_LINE_LENGTH, help_text="In the match notation.")
    key = serializers.CharField(
        max_length=64, help_text="Your own. Sent twice, a move is made once."
    )
    after = serializers.CharField(max_length=64, help_text="The key of the last move that you saw.")
    own = serializers.ListField(
        child=serializers.CharField(max_length=64),
        max_length=MAX_OWN,
        default=list,
        help_text="The keys that you have sent since `after`, and that this move follows.",
    )
    undoes = serializers.CharField(
        max_length=64,
        default="",
        allow_blank=True,
        help_text="With an undo: the key of the move to take back, or of your request to withdraw.",
    )
    reason = serializers.CharField(max_length=300, default="", allow_blank=True)
    agreed = serializers.BooleanField(
        default=False, help_text="Those with no device agree to an override."
    )


class EnteredSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="What the next move names as `after`.")
    number = serializers.IntegerField(source="move.number", allow_null=True)
    proposed = serializers.BooleanField(help_text="It waits for the other sides' consent.")
    outcome = serializers.CharField(help_text="made, asked, or unneeded for a redundant line.")


class RefusalSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    kind = serializers.CharField(help_text="illegal, ambiguous or unreadable.")
    rule = serializers.CharField(required=False)
    source = serializers.CharField(required=False, help_text="publisher or ruling.")  # type: ignore[assignment]
    unknown_card = serializers.CharField(required=False)


class ProposalAnswerSerializer(serializers.Serializer[Any]):
    keys = serializers.ListField(
        child=serializers.CharField(max_length=64),
        max_length=MAX_OWN,
        default=list,
        help_text="The `keys` of a request, as the table listed them.",
    )
    key = serializers.CharField(max_length=64, required=False, help_text="Or a single key.")
    agree = serializers.BooleanField()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        keys = [*attrs["keys"], *([attrs["key"]] if "key" in attrs else [])]
        if not keys:
            raise serializers.ValidationError({"key": "Say which request this answers."})
        return {"keys": keys, "agree": attrs["agree"]}


class LogEntrySerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    kind = serializers.CharField()
    sentences = serializers.ListField(child=serializers.CharField())
    reason = serializers.CharField()
    by = serializers.CharField(help_text="Who asked for it or entered it, unless it is ordinary.")
    credit = serializers.CharField(help_text="The same in words, with whoever agreed.")
    rewound = serializers.BooleanField(help_text="An undo has taken it back.")


class ProposalSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    line = serializers.CharField()
    reason = serializers.CharField()
    awaits = serializers.ListField(child=serializers.IntegerField())


class WaitingRequestSerializer(serializers.Serializer[Any]):
    keys = serializers.ListField(child=serializers.CharField(), help_text="One for each tap.")
    line = serializers.CharField(help_text="What the taps add up to.")
    words = serializers.CharField(help_text="Who asks for what, as a sentence.")
    reason = serializers.CharField()
    awaits = serializers.ListField(child=serializers.IntegerField(), help_text="Sides, by number.")
    is_own = serializers.BooleanField()
    may_answer = serializers.BooleanField()


class EndedRequestSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="That of its last tap.")
    outcome = serializers.CharField(help_text="made, refused, withdrawn or lapsed.")
    words = serializers.CharField()


class LivePositionSerializer(serializers.Serializer[Any]):
    game = MatchGameSerializer()
    own_seat = serializers.IntegerField(allow_null=True)
    view = EngineField(
        View, help_text="The seats, their zones and their totals, as you may see them."
    )
    offers = serializers.ListField(
        child=EngineField(MoveOption), help_text="The legal moves, each with its `line`."
    )
    log = LogEntrySerializer(many=True)
    undoes = serializers.CharField(help_text="The key of the move that your undo would take back.")
    requests = WaitingRequestSerializer(many=True, help_text="Those that wait, the oldest first.")
    answered = EndedRequestSerializer(many=True, help_text="Your own that have ended lately.")
    proposal = ProposalSerializer(allow_null=True, help_text="The oldest tap that waits.")
    seconds_left = serializers.IntegerField(allow_null=True)
    paused = serializers.BooleanField(help_text="Its event is paused, so the clock stands still.")


class ReplayQuerySerializer(serializers.Serializer[Any]):
    eyes = serializers.CharField(
        required=False, help_text="A seat's number in turn order, or `all`."
    )
    move = serializers.IntegerField(required=False, min_value=0, help_text="By default the last.")


class TurningPointSerializer(serializers.Serializer[Any]):
    move = serializers.IntegerField()
    words = serializers.CharField()


class ReplaySerializer(serializers.Serializer[Any]):
    move = serializers.IntegerField()
    view = EngineField(View)
    log = LogEntrySerializer(many=True)
    turning_points = TurningPointSerializer(many=True)


class MoveCommentSerializer(serializers.ModelSerializer[Comment]):
    move = serializers.IntegerField(source="move.number", min_value=0, max_value=MAX_ID)
    author = serializers.CharField(source="author.name", read_only=True)
    text = serializers.CharField(max_length=MAX_COMMENT_LENGTH)

    class Meta:
        model = Comment
        fields = ("id", "move", "author", "text", "created_at")
        read_only_fields = ("created_at",)


class RecordSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_TEXT_BYTES, trim_whitespace=False)


class RecordVerdictSerializer(serializers.Serializer[Any]):
    legal = serializers.BooleanField()
    error = serializers.DictField(allow_null=True)
    refusal = RefusalSerializer(allow_null=True)
    finished = serializers.BooleanField()
    winners = serializers.ListField(child=serializers.CharField())
    seats = serializers.ListField(child=serializers.DictField())
