"""Stored games, their comments, and match records."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from msgspec import to_builtins
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from cards.selectors import catalog
from files.text import decode
from games.core.judging import judge_record
from hall.api.base import paginate, read_input
from matches.api import serializers
from matches.api.serializers import MoveCommentSerializer
from matches.api.views.matches import match_response
from matches.models import Comment, MatchGame, Move
from matches.replay import get_replay
from matches.services.replays import add_comment, delete_comment, upload_record
from matches.verdicts import verdict_as_json


class ReplayPositionView(APIView):
    @extend_schema(
        parameters=[serializers.ReplayQuerySerializer], responses=serializers.ReplaySerializer
    )
    def get(self, request: Request, pk: int, number: int) -> Response:
        """The position after one move, and the whole log."""
        query = read_input(serializers.ReplayQuerySerializer, request)
        replay = get_replay(get_actor(request), pk, number, query.get("eyes"))
        move = min(query.get("move", replay.last), replay.last)
        shown = {"move": move, "view": to_builtins(replay.position(move)), "log": replay.log}
        return Response(serializers.ReplaySerializer(shown).data)


class MatchRecordView(APIView):
    @extend_schema(responses={(200, "text/plain"): str})
    def get(self, request: Request, pk: int, number: int) -> HttpResponse:
        """The game as a `.match` file."""
        record = get_replay(get_actor(request), pk, number, "").record()
        return HttpResponse(record, content_type="text/plain; charset=utf-8")


class CommentListView(GenericAPIView[Comment]):
    serializer_class = MoveCommentSerializer

    @extend_schema(responses=MoveCommentSerializer(many=True))
    def get(self, request: Request, pk: int, number: int) -> Response:
        game = get_object_or_404(MatchGame, match=pk, number=number)
        comments = Comment.objects.filter(move__game=game).select_related("author", "move")
        return paginate(request, comments, MoveCommentSerializer)

    @extend_schema(responses={201: MoveCommentSerializer})
    def post(self, request: Request, pk: int, number: int) -> Response:
        data = read_input(MoveCommentSerializer, request)
        move = get_object_or_404(Move, game__match=pk, game__number=number, **data["move"])
        comment = add_comment(move, data["text"], by=get_actor(request))
        return Response(MoveCommentSerializer(comment).data, status=201)


class CommentDetailView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, number: int, comment_id: int) -> Response:
        comments = Comment.objects.filter(move__game__match=pk, move__game__number=number)
        delete_comment(get_object_or_404(comments, pk=comment_id), by=get_actor(request))
        return Response(status=204)


class CheckRecordView(APIView):
    @extend_schema(
        request=serializers.RecordSerializer, responses=serializers.RecordVerdictSerializer
    )
    def post(self, request: Request) -> Response:
        """Judges a record as `match_check` does, and stores nothing."""
        return Response(verdict_as_json(judge_record(decode(_record(request)), catalog)))


class UploadRecordView(APIView):
    @extend_schema(
        request=serializers.RecordSerializer, responses={201: serializers.MatchSerializer}
    )
    def post(self, request: Request) -> Response:
        """Stores a legal record as a replay that is open to all."""
        return match_response(upload_record(_record(request), by=get_actor(request)).pk, 201)


def _record(request: Request) -> bytes:
    text: str = read_input(serializers.RecordSerializer, request)["text"]
    limit_slow_request(request)
    return text.encode()
