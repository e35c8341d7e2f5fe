from collections.abc import Callable
from functools import partial
from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import permissions
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_large_request, limit_slow_request
from cards.selectors import get_format
from decks import selectors
from decks.access import VisibleDeck, get_visible_deck
from decks.api import serializers
from decks.charts import charts_of
from decks.forms import source_of
from decks.judgement_data import judgement_data
from decks.judging import read_deck
from decks.overview import DeckOverview, summarize_decks
from decks.services import decks, drafts
from decks.services.versions import restore_version, save_version
from games.registry import get_game
from hall.api.base import read_input

_REF = OpenApiParameter("ref", str, "path", description="A deck's id, or the secret of its link.")
takes_ref = extend_schema(parameters=[_REF], responses=serializers.DeckDetailSerializer)
_CREATED = {201: serializers.DeckDetailSerializer}


class DecksView(GenericAPIView[Any]):
    @extend_schema(
        parameters=[serializers.DeckSearchSerializer],
        responses=serializers.DeckSummarySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the public decks, or your own."""
        values = read_input(serializers.DeckSearchSerializer, request)
        mine = values["mine"]
        found = selectors.own_decks(get_actor(request)) if mine else selectors.public_decks()
        if values["game"]:
            found = found.filter(game=get_game(values["game"]).key)
        page = self.paginate_queryset(selectors.search_decks(found, values["q"], drafts=mine)) or []
        listed = serializers.DeckSummarySerializer(summarize_decks(page, drafts=mine), many=True)
        return self.get_paginated_response(listed.data)

    @extend_schema(request=serializers.NewDeckSerializer, responses=_CREATED)
    def post(self, request: Request) -> Response:
        """Create a private deck: empty, or from a list in any format, saved as version 1."""
        values, by = read_input(serializers.NewDeckSerializer, request), get_actor(request)
        limit_large_request(request)
        game, name, format_key = get_game(values["game"]), values["name"], values["format"]
        if (source := source_of(values["text"], values["file"])).strip():
            deck = decks.create_deck(game, name, source, by=by, format_key=format_key).deck
        else:
            deck = decks.start_deck(game, name, by=by, format_key=format_key)
        return _answer(request, deck.pk, 201)


class DeckCheckView(APIView):
    permission_classes = (permissions.AllowAny,)

    @extend_schema(
        request=serializers.DeckCheckSerializer, responses=serializers.DeckFindingsSerializer
    )
    def post(self, request: Request) -> Response:
        """Check a list as `deck_check` does. Nothing is stored."""
        values = read_input(serializers.DeckCheckSerializer, request)
        if get_actor(request).player is None:
            limit_slow_request(request)
        else:
            limit_large_request(request)
        game = get_game(values["game"])
        format = get_format(game, values["format"])
        deck = read_deck(game, source_of(values["text"], values["file"]))
        return Response(judgement_data(deck, DeckOverview(game, deck.lines, format)))


@takes_ref
class DeckView(APIView):
    @extend_schema(parameters=[serializers.VersionQuerySerializer])
    def get(self, request: Request, ref: str) -> Response:
        """Return a version or the draft, checked against the current cards."""
        return _detail(read_deck_query(request, ref, serializers.VersionQuerySerializer)[0])

    @extend_schema(request=serializers.DeckDetailsSerializer)
    def patch(self, request: Request, ref: str) -> Response:
        """Change the name, format, notes or visibility. `revision` is required."""
        return _change(request, ref, serializers.DeckDetailsSerializer, decks.update_deck)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, ref: str) -> Response:
        """Delete the deck. Events and matches keep the versions that were played."""
        decks.delete_deck(_deck_id(request, ref), by=get_actor(request))
        return Response(status=204)


@takes_ref
class DeckChangesView(APIView):
    @extend_schema(request=serializers.DeckChangesSerializer)
    def post(self, request: Request, ref: str) -> Response:
        """Set the counts of some cards in the draft. It is safe to send twice."""
        return _change(request, ref, serializers.DeckChangesSerializer, drafts.change_draft)


@takes_ref
class DeckDraftView(APIView):
    @extend_schema(request=serializers.NewDeckListSerializer)
    def put(self, request: Request, ref: str) -> Response:
        """Replace the draft with a list."""
        values = read_input(serializers.NewDeckListSerializer, request)
        limit_large_request(request)
        source, deck_id = source_of(values["text"], values["file"]), _deck_id(request, ref)
        drafts.replace_draft(deck_id, source, values["revision"], by=get_actor(request))
        return _answer(request, deck_id)


@takes_ref
class DeckVersionsView(GenericAPIView[Any]):
    @extend_schema(responses=serializers.DeckVersionSerializer(many=True))
    def get(self, request: Request, ref: str) -> Response:
        """List the versions, newest first, each with its differences from the one before."""
        saved = get_visible_deck(ref, by=get_actor(request)).deck.versions.order_by("-number")
        history = selectors.with_differences(self.paginate_queryset(saved) or [])
        rows = [{"version": version, "differences": changed} for version, changed in history]
        return self.get_paginated_response(serializers.DeckVersionSerializer(rows, many=True).data)

    @extend_schema(request=serializers.NewDeckVersionSerializer, responses=_CREATED)
    def post(self, request: Request, ref: str) -> Response:
        """Save the draft as a version, unless the latest version is the same list."""
        return _change(request, ref, serializers.NewDeckVersionSerializer, save_version, 201)


@takes_ref
class DeckRestoreView(APIView):
    @extend_schema(request=serializers.DeckRevisionSerializer)
    def post(self, request: Request, ref: str, number: int) -> Response:
        """Make an old version the latest. An unsaved draft is saved first."""
        restore = partial(restore_version, number=number)
        return _change(request, ref, serializers.DeckRevisionSerializer, restore)


@takes_ref
class DeckCopyView(APIView):
    @extend_schema(
        request=None, parameters=[serializers.VersionQuerySerializer], responses=_CREATED
    )
    def post(self, request: Request, ref: str) -> Response:
        """Create your own private copy."""
        query = serializers.VersionQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        deck = decks.copy_deck(ref, query.validated_data["version"], by=get_actor(request))
        return _answer(request, deck.pk, 201)


def read_deck_query(
    request: Request, ref: str, serializer_class: type[serializers.VersionQuerySerializer]
) -> tuple[VisibleDeck, dict[str, Any]]:
    """Return the list that the query string asks for, and the query's other values."""
    values = read_input(serializer_class, request)
    return get_visible_deck(ref, values["version"], by=get_actor(request)), values


def _change(
    request: Request, ref: str, serializer_class: Any, service: Callable[..., Any], code: int = 200
) -> Response:
    """Call a service on the deck with the request's body, and answer with the changed deck."""
    values, deck_id = read_input(serializer_class, request), _deck_id(request, ref)
    service(deck_id, **values, by=get_actor(request))
    return _answer(request, deck_id, code)


def _deck_id(request: Request, ref: str) -> int:
    return get_visible_deck(ref, by=get_actor(request)).deck.pk


def _answer(request: Request, deck_id: int, code: int = 200) -> Response:
    return _detail(get_visible_deck(str(deck_id), by=get_actor(request)), code)


def _detail(visible: VisibleDeck, code: int = 200) -> Response:
    deck, version = visible.deck, visible.version
    overview = DeckOverview.of(deck, visible.lines)
    described = judgement_data(visible.as_list, overview) | {
        "id": deck.pk,
        "game": deck.game,
        "owner": deck.owner.name,
        "description": deck.description,
        "visibility": deck.visibility,
        "version": version.number if version else None,
        "version_id": version.pk if version else None,
        "revision": deck.revision if visible.editable else None,
        "secret": deck.secret if visible.editable else None,
        "cards": visible.lines,
        "charts": charts_of(overview),
    }
    return Response(serializers.DeckDetailSerializer(described).data, code)
