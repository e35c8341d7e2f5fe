"""The game that is being played."""

from django.http import Http404
from drf_spectacular.utils import extend_schema
from msgspec import to_builtins
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from matches.api import serializers as shapes
from matches.api.serializers import EnteredSerializer, read
from matches.selectors import get_match
from matches.services import play
from matches.table import table_for

_JUDGED = {200: EnteredSerializer, 422: shapes.RefusalSerializer}


class LiveTable(APIView):
    @extend_schema(responses=shapes.LivePositionSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """The latest game as you may see it, with the moves that you may enter."""
        match = get_match(pk)
        if (game := match.games.last()) is None:
            raise Http404("No game of this match has been started.")
        table = table_for(get_actor(request), match, game)
        plain = {"view": to_builtins(table.view), "offers": to_builtins(table.offers)}
        return Response(shapes.LivePositionSerializer(vars(table) | plain).data)


class Moves(APIView):
    @extend_schema(request=shapes.NewMoveSerializer, responses=_JUDGED)
    def post(self, request: Request, pk: int) -> Response:
        """Judges and stores a move. One made against an older position is refused with 409."""
        given = read(shapes.NewMoveSerializer, request.data)
        entered = play.enter_move(pk, given.pop("line"), **given, by=get_actor(request))
        return Response(EnteredSerializer(entered).data)


class ProposalAnswer(APIView):
    @extend_schema(request=shapes.ProposalAnswerSerializer, responses=_JUDGED)
    def post(self, request: Request, pk: int) -> Response:
        """Agrees to, or turns down, a line that overrules the engine."""
        given = read(shapes.ProposalAnswerSerializer, request.data)
        entered = play.answer_proposal(pk, **given, by=get_actor(request))
        return Response(EnteredSerializer(entered).data)
