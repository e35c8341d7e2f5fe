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
from matches.api import serializers as shapes
from matches.api.matches import MatchView
from matches.api.serializers import MoveCommentSerializer, read
from matches.models import Comment, MatchGame, Move
from matches.replay import replay_for
from matches.services.replays import add_comment, delete_comment, upload_record
from matches.verdicts import verdict_on


class ReplayPosition(APIView):
    @extend_schema(parameters=[shapes.ReplayQuerySerializer], responses=shapes.ReplaySerializer)
    def get(self, request: Request, pk: int, number: int) -> Response:
        """The position after one move, and the whole log."""
        asked = read(shapes.ReplayQuerySerializer, request.query_params)
        replay = replay_for(get_actor(request), pk, number, asked.get("eyes"))
        move = min(asked.get("move", replay.last), replay.last)
        shown = {"move": move, "view": to_builtins(replay.position(move)), "log": replay.log}
        return Response(shapes.ReplaySerializer(shown).data)


class Record(APIView):
    @extend_schema(responses={(200, "text/plain"): str})
    def get(self, request: Request, pk: int, number: int) -> HttpResponse:
        """The game as a `.match` file."""
        record = replay_for(get_actor(request), pk, number, "").record()
        return HttpResponse(record, content_type="text/plain; charset=utf-8")


class Comments(GenericAPIView[Comment]):
    serializer_class = MoveCommentSerializer

    @extend_schema(responses=MoveCommentSerializer(many=True))
    def get(self, request: Request, pk: int, number: int) -> Response:
        game = get_object_or_404(MatchGame, match=pk, number=number)
        comments = Comment.objects.filter(move__game=game).select_related("author", "move")
        page = self.paginate_queryset(comments)
        return self.get_paginated_response(MoveCommentSerializer(page, many=True).data)

    @extend_schema(responses={201: MoveCommentSerializer})
    def post(self, request: Request, pk: int, number: int) -> Response:
        given = read(MoveCommentSerializer, request.data)
        move = get_object_or_404(Move, game__match=pk, game__number=number, **given["move"])
        comment = add_comment(move, given["text"], by=get_actor(request))
        return Response(MoveCommentSerializer(comment).data, status=201)


class CommentDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int, number: int, comment_id: int) -> Response:
        comments = Comment.objects.filter(move__game__match=pk, move__game__number=number)
        delete_comment(get_object_or_404(comments, pk=comment_id), by=get_actor(request))
        return Response(status=204)


class Check(APIView):
    @extend_schema(request=shapes.RecordSerializer, responses=shapes.RecordVerdictSerializer)
    def post(self, request: Request) -> Response:
        """Judges a record as `match_check` does, and stores nothing."""
        return Response(verdict_on(judge_record(decode(_record(request)), catalog)))


class Upload(MatchView):
    @extend_schema(request=shapes.RecordSerializer, responses={201: shapes.MatchSerializer})
    def post(self, request: Request) -> Response:
        """Stores a legal record as a replay that is open to all."""
        return self.as_it_stands(upload_record(_record(request), by=self.actor).pk, 201)


def _record(request: Request) -> bytes:
    text: str = read(shapes.RecordSerializer, request.data)["text"]
    limit_slow_request(request)
    return text.encode()
