from typing import Any

from rest_framework import serializers as s

from files.text import MAX_LINE_LENGTH, MAX_TEXT_BYTES
from games.registry import game_choices
from matches.models import Comment, Match, MatchGame, Result, Seat
from matches.services.casual import BEST_OF
from matches.services.replays import MAX_COMMENT_LENGTH

MAX_ID = 2**31 - 1


class MatchSeatSerializer(s.ModelSerializer[Seat]):
    name = s.CharField(source="player.name")

    class Meta:
        model = Seat
        fields = ("position", "side", "player", "name", "plays_as", "wants_rating", "shows_cards")


class MatchResultSerializer(s.ModelSerializer[Result]):
    wins = s.ListField(child=s.IntegerField())
    status = s.CharField(help_text="reported, confirmed or disputed.")

    class Meta:
        model = Result
        fields = (
            "number",
            "wins",
            "draws",
            "forfeit",
            "all_lose",
            "status",
            "reason",
            "created_at",
        )


class MatchGameSerializer(s.ModelSerializer[MatchGame]):
    order = s.ListField(child=s.IntegerField(), help_text="Seat positions, in turn order.")
    leaders = s.ListField(child=s.IntegerField(), allow_null=True)
    points = s.ListField(child=s.IntegerField())

    class Meta:
        model = MatchGame
        fields = (
            "number", "order", "last_number", "last_key", "leaders", "points", "ending",
            "partly_manual",
        )  # fmt: skip


class MatchSerializer(s.ModelSerializer[Match]):
    mode = s.CharField(help_text="table or dealt.")
    options = s.DictField(child=s.CharField())
    seats = MatchSeatSerializer(many=True)
    result = MatchResultSerializer(allow_null=True)
    games = MatchGameSerializer(many=True)

    class Meta:
        model = Match
        fields = (
            "id", "game", "title", "mode", "options", "best_of", "running_total", "ladder",
            "uploaded", "opened", "version", "created_at", "seats", "result", "games",
        )  # fmt: skip


class MatchFilterSerializer(s.Serializer[Any]):
    game = s.ChoiceField(game_choices(), required=False)
    player = s.IntegerField(required=False, min_value=1, max_value=MAX_ID)


class NewMatchSerializer(s.Serializer[Any]):
    game = s.ChoiceField(game_choices())
    others = s.ListField(child=s.CharField(), max_length=16, default=list)
    deck = s.IntegerField(
        required=False, min_value=1, max_value=MAX_ID, help_text="One of your decks."
    )
    options = s.DictField(child=s.CharField(max_length=40), default=dict)
    best_of = s.ChoiceField(BEST_OF, default=1)
    running_total = s.BooleanField(default=False)
    rated = s.BooleanField(default=False)


class MatchReportSerializer(s.Serializer[Any]):
    wins = s.ListField(child=s.IntegerField(), max_length=16, help_text="Games won, side by side.")
    draws = s.IntegerField(default=0)
    forfeit = s.BooleanField(default=False)
    reason = s.CharField(max_length=300, default="", allow_blank=True)
    key = s.CharField(max_length=64, default="", help_text="Sent twice, a report counts once.")


class ShownResultSerializer(s.Serializer[Any]):
    number = s.IntegerField(min_value=1, max_value=MAX_ID, help_text="The version that you saw.")


class RatingWishSerializer(s.Serializer[Any]):
    rated = s.BooleanField()


class ShowCardsSerializer(s.Serializer[Any]):
    show = s.BooleanField()
    everyone = s.BooleanField(default=False, help_text="Every seat's, for an official.")


class SideboardingSerializer(s.Serializer[Any]):
    counts = s.DictField(child=s.IntegerField(), help_text="The next game's deck, by card name.")


class StartGameSerializer(s.Serializer[Any]):
    first = s.IntegerField(required=False, help_text="The position of the seat that starts.")


class NewMoveSerializer(s.Serializer[Any]):
    line = s.CharField(max_length=MAX_LINE_LENGTH, help_text="In the match notation.")
    key = s.CharField(max_length=64, help_text="Your own. Sent twice, a move is made once.")
    after = s.CharField(max_length=64, help_text="The key of the move before it.")
    reason = s.CharField(max_length=300, default="", allow_blank=True)
    agreed = s.BooleanField(default=False, help_text="Those with no device agree to an override.")


class EnteredSerializer(s.Serializer[Any]):
    key = s.CharField(help_text="What the next move names as `after`.")
    number = s.IntegerField(source="move.number", allow_null=True)
    proposed = s.BooleanField(help_text="It waits for the other sides' consent.")


class RefusalSerializer(s.Serializer[Any]):
    detail = s.CharField()
    kind = s.CharField(help_text="illegal, ambiguous or unreadable.")
    rule = s.CharField(required=False)
    source = s.CharField(required=False, help_text="publisher or ruling.")  # type: ignore[assignment]
    unknown_card = s.CharField(required=False)


class ProposalAnswerSerializer(s.Serializer[Any]):
    key = s.CharField(max_length=64)
    agree = s.BooleanField()


class LogEntrySerializer(s.Serializer[Any]):
    number = s.IntegerField()
    kind = s.CharField()
    sentences = s.ListField(child=s.CharField())
    reason = s.CharField()
    by = s.CharField()


class ProposalSerializer(s.Serializer[Any]):
    key = s.CharField()
    line = s.CharField()
    reason = s.CharField()
    awaits = s.ListField(child=s.IntegerField())


class LivePositionSerializer(s.Serializer[Any]):
    game = MatchGameSerializer()
    own_seat = s.IntegerField(allow_null=True)
    view = s.DictField(help_text="The seats, their zones and their totals, as you may see them.")
    offers = s.ListField(child=s.DictField(), help_text="The legal moves, each with its `line`.")
    log = LogEntrySerializer(many=True)
    proposal = ProposalSerializer(allow_null=True)
    seconds_left = s.IntegerField(allow_null=True)


class ReplayQuerySerializer(s.Serializer[Any]):
    eyes = s.CharField(required=False, help_text="A seat's number in turn order, or `all`.")
    move = s.IntegerField(required=False, min_value=0, help_text="By default the last.")


class ReplaySerializer(s.Serializer[Any]):
    move = s.IntegerField()
    view = s.DictField()
    log = LogEntrySerializer(many=True)


class MoveCommentSerializer(s.ModelSerializer[Comment]):
    move = s.IntegerField(source="move.number", min_value=0, max_value=MAX_ID)
    author = s.CharField(source="author.name", read_only=True)
    text = s.CharField(max_length=MAX_COMMENT_LENGTH)

    class Meta:
        model = Comment
        fields = ("id", "move", "author", "text", "created_at")
        read_only_fields = ("created_at",)


class RecordSerializer(s.Serializer[Any]):
    text = s.CharField(max_length=MAX_TEXT_BYTES, trim_whitespace=False)


class RecordVerdictSerializer(s.Serializer[Any]):
    legal = s.BooleanField()
    error = s.DictField(allow_null=True)
    refusal = RefusalSerializer(allow_null=True)
    finished = s.BooleanField()
    winners = s.ListField(child=s.CharField())
    seats = s.ListField(child=s.DictField())


def read(shape: type[s.Serializer[Any]], data: Any) -> dict[str, Any]:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
