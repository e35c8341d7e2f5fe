from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import permissions
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actors import get_actor
from decks.api.serializers import DeckNoticeSerializer
from decks.models import Notice
from decks.selectors import notices_for
from decks.services.notices import dismiss_notices
from hall.api.base import SignedInView


class NoticesView(ListAPIView[Notice]):
    """News of errata to the cards in your decks."""

    serializer_class = DeckNoticeSerializer
    permission_classes = (permissions.IsAuthenticated,)

    def get_queryset(self) -> QuerySet[Notice]:
        return notices_for(get_actor(self.request))


class NoticeView(SignedInView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: int) -> Response:
        """Dismiss a notice."""
        by = get_actor(request)
        dismiss_notices([notices_for(by).get(pk=pk).pk], by=by)
        return Response(status=204)
