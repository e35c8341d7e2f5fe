from django.db.models import QuerySet
from rest_framework import mixins, permissions, viewsets

from accounts.actors import get_actor
from decks.api.responses import DeckNotice
from decks.models import Notice
from decks.selectors import notices_for
from decks.services.notices import dismiss_notices


class NoticeViewSet(
    mixins.ListModelMixin, mixins.DestroyModelMixin, viewsets.GenericViewSet[Notice]
):
    """News of errata to the cards in your decks."""

    queryset = Notice.objects.none()
    serializer_class = DeckNotice
    permission_classes = (permissions.IsAuthenticated,)

    def get_queryset(self) -> QuerySet[Notice]:
        return notices_for(get_actor(self.request))

    def perform_destroy(self, instance: Notice) -> None:
        dismiss_notices([instance.pk], by=get_actor(self.request))
