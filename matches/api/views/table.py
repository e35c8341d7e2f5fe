"""The API of the game in progress."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from hall.api.base import endpoint, read_input
from matches.api import serializers
from matches.api.serializers import EnteredSerializer
from matches.selectors import get_match
from matches.services import answers, play
from matches.table import get_table

_JUDGED = {200: EnteredSerializer, 422: serializers.RefusalSerializer}


class LiveTableView(APIView):
    @endpoint(returns=serializers.LivePositionSerializer)
    def get(self, request: Request, pk: int) -> dict[str, Any]:
        """Get the latest game as you may see it, with the moves that you may enter."""
        match = get_match(pk)
        if (game := match.current_game()) is None:
            raise Http404("No game of this match has been started.")
        table = get_table(get_actor(request), match, game)
        oldest = game.requests.waiting().first() if table.requests else None
        return vars(table) | {"proposal": oldest}


class MovesView(APIView):
    @extend_schema(request=serializers.NewMoveSerializer, responses=_JUDGED)
    def post(self, request: Request, pk: int) -> Response:
        """Make a move. It is refused with 409 if a move that you had not seen changes it."""
        data = read_input(serializers.NewMoveSerializer, request)
        entered = play.enter_move(pk, data.pop("line"), **data, by=get_actor(request))
        return Response(EnteredSerializer(entered).data)


class ProposalAnswerView(APIView):
    @extend_schema(request=serializers.ProposalAnswerSerializer, responses=_JUDGED)
    def post(self, request: Request, pk: int) -> Response:
        """Agree to a request, refuse it, or withdraw your own."""
        data = read_input(serializers.ProposalAnswerSerializer, request)
        entered = answers.answer_requests(pk, **data, by=get_actor(request))
        return Response(EnteredSerializer(entered).data)
