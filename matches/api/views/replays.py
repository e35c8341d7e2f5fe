"""Stored games, their comments, and match records."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from cards.selectors import catalog
from files.text import decode
from games.core.judging import judge_record
from hall.api.base import Input, endpoint
from matches.api import serializers
from matches.api.serializers import MoveCommentSerializer
from matches.api.views.matches import get_match_with_games
from matches.models import Comment, Match, MatchGame, Move
from matches.replay import get_replay
from matches.services.replays import add_comment, delete_comment, upload_record
from matches.verdicts import verdict_as_json


class ReplayPositionView(APIView):
    @endpoint(serializers.ReplayQuerySerializer, returns=serializers.ReplaySerializer)
    def get(self, request: Request, data: Input, pk: int, number: int) -> dict[str, Any]:
        """Get the position after one move, the whole log and the turning points."""
        replay = get_replay(get_actor(request), pk, number, data.get("eyes"))
        move = min(data.get("move", replay.last), replay.last)
        return {
            "move": move,
            "view": replay.position(move),
            "log": replay.log,
            "turning_points": replay.turning_points,
        }


class MatchRecordView(APIView):
    @extend_schema(responses={(200, "text/plain"): str})
    def get(self, request: Request, pk: int, number: int) -> HttpResponse:
        """Download the game as a `.match` file."""
        record = get_replay(get_actor(request), pk, number, "").record()
        return HttpResponse(record, content_type="text/plain; charset=utf-8")


class CommentListView(ListAPIView[Comment]):
    serializer_class = MoveCommentSerializer

    def get_queryset(self) -> QuerySet[Comment]:
        game = get_object_or_404(MatchGame, match=self.kwargs["pk"], number=self.kwargs["number"])
        return Comment.objects.filter(move__game=game).select_related("author", "move")

    @endpoint(MoveCommentSerializer, returns=MoveCommentSerializer, status=201)
    def post(self, request: Request, data: Input, pk: int, number: int) -> Comment:
        move = get_object_or_404(Move, game__match=pk, game__number=number, **data["move"])
        return add_comment(move, data["text"], by=get_actor(request))


class CommentDetailView(APIView):
    @endpoint()
    def delete(self, request: Request, pk: int, number: int, comment_id: int) -> None:
        comments = Comment.objects.filter(move__game__match=pk, move__game__number=number)
        delete_comment(get_object_or_404(comments, pk=comment_id), by=get_actor(request))


class CheckRecordView(APIView):
    @endpoint(serializers.RecordSerializer, returns=serializers.RecordVerdictSerializer)
    def post(self, request: Request, data: Input) -> Response:
        """Check a record as `match_check` does. Nothing is stored."""
        limit_slow_request(request)
        return Response(verdict_as_json(judge_record(decode(data["text"].encode()), catalog)))


class UploadRecordView(APIView):
    @endpoint(serializers.RecordSerializer, returns=serializers.MatchSerializer, status=201)
    def post(self, request: Request, data: Input) -> Match:
        """Store a legal record as a replay that is open to all."""
        limit_slow_request(request)
        return get_match_with_games(upload_record(data["text"].encode(), by=get_actor(request)).pk)
