"""One archetype, one list and one deck."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.actors import get_actor
from decks.access import get_visible_deck
from decks.api.views.decks import takes_ref
from decks.models import Deck
from hall.api.base import Input, endpoint
from metagame.api import serializers
from metagame.api.serializers import ArchetypeSerializer
from metagame.models import Archetype
from metagame.selectors.archetypes import public_archetypes
from metagame.selectors.decks import deck_record, own_record_with_deck
from metagame.selectors.lists import PublicList, get_public_list
from metagame.selectors.variants import described, variants_of
from metagame.services import editing
from metagame.services.copies import copy_list


class ArchetypeView(APIView):
    @endpoint(returns=ArchetypeSerializer)
    def get(self, request: Request, archetype_id: int) -> Archetype:
        """Return an archetype."""
        return _archetype(archetype_id)

    @endpoint(serializers.ArchetypeNameSerializer, returns=ArchetypeSerializer)
    def patch(self, request: Request, data: Input, archetype_id: int) -> Archetype:
        """Name it. For card editors."""
        return editing.name_archetype(_archetype(archetype_id).pk, **data, by=get_actor(request))


class ArchetypeMergeView(APIView):
    @endpoint(serializers.ArchetypeMergeSerializer, returns=ArchetypeSerializer)
    def post(self, request: Request, data: Input, archetype_id: int) -> Archetype:
        """Merge it into another, which is returned. For card editors."""
        by = get_actor(request)
        return editing.merge_archetypes(_archetype(archetype_id).pk, data["into"], by=by)


class VariantsView(ListAPIView[Any]):
    """List the labels and the different main decks that count as an archetype."""

    serializer_class = serializers.VariantSerializer

    def get_queryset(self) -> Any:
        return variants_of(_archetype(self.kwargs["archetype_id"]))

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        rows = super().paginate_queryset(queryset) or ()
        return described(_archetype(self.kwargs["archetype_id"]), rows)


class VariantMoveView(APIView):
    @endpoint(serializers.VariantMoveSerializer, returns=ArchetypeSerializer)
    def post(self, request: Request, data: Input, archetype_id: int) -> Archetype:
        """Move some of its variants to another archetype, which is returned. For card editors."""
        by = get_actor(request)
        return editing.move_variants(
            _archetype(archetype_id).pk, data["variants"], data["to"], by=by
        )


class PublicListView(APIView):
    @endpoint(returns=serializers.PublicListDetailSerializer)
    def get(self, request: Request, list_id: int) -> PublicList:
        """Return a public list of a finished event, with its cards."""
        return get_public_list(list_id)


class PublicListCopyView(APIView):
    @endpoint(returns=serializers.CopiedListSerializer, status=201)
    def post(self, request: Request, list_id: int) -> Deck:
        """Copy it to a private deck of your own. An unchanged copy is used again."""
        return copy_list(list_id, by=get_actor(request))


@takes_ref
class DeckRecordView(APIView):
    @endpoint(returns=serializers.DeckRecordSerializer)
    def get(self, request: Request, ref: str) -> dict[str, Any]:
        """Return a deck's record in events with open lists, and your own with it."""
        by = get_actor(request)
        visible = get_visible_deck(ref, by=by)
        return {**vars(deck_record(visible)), "own": own_record_with_deck(by, visible)}


def _archetype(archetype_id: int) -> Archetype:
    return get_object_or_404(public_archetypes(), pk=archetype_id)
