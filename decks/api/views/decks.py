from collections.abc import Callable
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
from decks.access import VisibleDeck, get_visible_deck, read_history
from decks.api import serializers
from decks.api.serializers import DeckDetailSerializer
from decks.charts import charts_of
from decks.forms import source_of
from decks.judgement_data import judgement_data
from decks.judging import deck_games, read_deck
from decks.overview import DeckOverview
from decks.search import holding_cards
from decks.services import decks, drafts
from decks.services.versions import restore_version, save_version
from games.registry import get_game
from hall.api.base import Input, endpoint, read_input
from metagame.selectors.deck_order import found_decks, ordered_ids

_REF = OpenApiParameter("ref", str, "path", description="A deck's id, or the secret of its link.")
takes_ref = extend_schema(parameters=[_REF])


class DecksView(GenericAPIView[Any]):
    @extend_schema(
        parameters=[serializers.DeckSearchSerializer],
        responses=serializers.DeckSummarySerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """List the public decks, or your own."""
        values = read_input(serializers.DeckSearchSerializer, request)
        mine = values["mine"]
        by = get_actor(request)
        found = visible = selectors.own_decks(by) if mine else selectors.public_decks()
        games = [get_game(values["game"])] if values["game"] else deck_games()
        if values["game"]:
            found = found.filter(game=games[0].key)
        found = selectors.search_decks(found, values["q"], drafts=mine)
        found = holding_cards(found, values["card"], games, drafts=mine)
        page = self.paginate_queryset(ordered_ids(found, values["order"], own=mine)) or []
        listed = serializers.DeckSummarySerializer(found_decks(visible, page, own=mine), many=True)
        return self.get_paginated_response(listed.data)

    @endpoint(serializers.NewDeckSerializer, returns=DeckDetailSerializer, status=201)
    def post(self, request: Request, data: Input) -> dict[str, Any]:
        """Create a private deck: empty, or from a list in any format, saved as version 1."""
        by = get_actor(request)
        limit_large_request(request)
        game, name, format_key = get_game(data["game"]), data["name"], data["format"]
        if (source := source_of(data["text"], data["file"])).strip():
            deck = decks.create_deck(game, name, source, by=by, format_key=format_key).deck
        else:
            deck = decks.start_deck(game, name, by=by, format_key=format_key)
        return _describe_by_id(request, deck.pk)


class DeckCheckView(APIView):
    permission_classes = (permissions.AllowAny,)

    @endpoint(serializers.DeckCheckSerializer, returns=serializers.DeckFindingsSerializer)
    def post(self, request: Request, data: Input) -> dict[str, Any]:
        """Check a list as `deck_check` does. Nothing is stored."""
        if get_actor(request).player is None:
            limit_slow_request(request)
        else:
            limit_large_request(request)
        game = get_game(data["game"])
        format = get_format(game, data["format"])
        deck = read_deck(game, source_of(data["text"], data["file"]))
        return judgement_data(deck, DeckOverview(game, deck.lines, format))


@takes_ref
class DeckView(APIView):
    @endpoint(serializers.VersionQuerySerializer, returns=DeckDetailSerializer)
    def get(self, request: Request, data: Input, ref: str) -> dict[str, Any]:
        """Return a version or the draft, checked against the current cards."""
        return _describe(request, get_visible_deck(ref, data["version"], by=get_actor(request)))

    @endpoint(serializers.DeckDetailsSerializer, returns=DeckDetailSerializer)
    def patch(self, request: Request, data: Input, ref: str) -> dict[str, Any]:
        """Change the name, game, format, notes or visibility. `revision` is required."""
        return _change(request, ref, decks.update_deck, **data)

    @endpoint()
    def delete(self, request: Request, ref: str) -> None:
        """Delete the deck. Events and matches keep the versions that were played."""
        decks.delete_deck(_deck_id(request, ref), by=get_actor(request))


@takes_ref
class DeckChangesView(APIView):
    @endpoint(serializers.DeckChangesSerializer, returns=DeckDetailSerializer)
    def post(self, request: Request, data: Input, ref: str) -> dict[str, Any]:
        """Set the counts of some cards in the draft. It is safe to send twice."""
        return _change(request, ref, drafts.change_draft, **data)


@takes_ref
class DeckDraftView(APIView):
    @endpoint(serializers.NewDeckListSerializer, returns=DeckDetailSerializer)
    def put(self, request: Request, data: Input, ref: str) -> dict[str, Any]:
        """Replace the draft with a list."""
        limit_large_request(request)
        source = source_of(data["text"], data["file"])
        return _change(request, ref, drafts.replace_draft, source=source, revision=data["revision"])


@takes_ref
class DeckVersionsView(GenericAPIView[Any]):
    @extend_schema(responses=serializers.DeckVersionSerializer(many=True))
    def get(self, request: Request, ref: str) -> Response:
        """List the versions, newest first, each with its differences from the one before."""
        by = get_actor(request)
        saved = read_history(get_visible_deck(ref, by=by), by=by)
        history = selectors.with_differences(self.paginate_queryset(saved) or [], saved)
        rows = [{"version": version, "differences": changed} for version, changed in history]
        return self.get_paginated_response(serializers.DeckVersionSerializer(rows, many=True).data)

    @endpoint(serializers.NewDeckVersionSerializer, returns=DeckDetailSerializer, status=201)
    def post(self, request: Request, data: Input, ref: str) -> dict[str, Any]:
        """Save the draft as a version, unless the latest version is the same list."""
        return _change(request, ref, save_version, **data)


@takes_ref
class DeckRestoreView(APIView):
    @endpoint(serializers.DeckRevisionSerializer, returns=DeckDetailSerializer)
    def post(self, request: Request, data: Input, ref: str, number: int) -> dict[str, Any]:
        """Make an old version the latest. An unsaved draft is saved first."""
        return _change(request, ref, restore_version, number=number, **data)


@takes_ref
class DeckCopyView(APIView):
    @extend_schema(parameters=[serializers.VersionQuerySerializer])
    @endpoint(returns=DeckDetailSerializer, status=201)
    def post(self, request: Request, ref: str) -> dict[str, Any]:
        """Create your own private copy."""
        query = serializers.VersionQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        deck = decks.copy_deck(ref, query.validated_data["version"], by=get_actor(request))
        return _describe_by_id(request, deck.pk)


def _change(request: Request, ref: str, service: Callable[..., Any], **data: Any) -> dict[str, Any]:
    """Call a service on the deck, and describe the changed deck."""
    deck_id = _deck_id(request, ref)
    service(deck_id, **data, by=get_actor(request))
    return _describe_by_id(request, deck_id)


def _deck_id(request: Request, ref: str) -> int:
    visible = get_visible_deck(ref, by=get_actor(request))
    visible.require_editable()
    return visible.deck.pk


def _describe_by_id(request: Request, deck_id: int) -> dict[str, Any]:
    return _describe(request, get_visible_deck(str(deck_id), by=get_actor(request)))


def _describe(request: Request, visible: VisibleDeck) -> dict[str, Any]:
    deck, version = visible.deck, visible.version
    overview = DeckOverview.of(deck, visible.lines)
    # The deck's link would outlast a limited token.
    shows_link = visible.editable and not get_actor(request).by_limited_token
    return judgement_data(visible.as_list, overview) | {
        "id": deck.pk,
        "game": deck.game,
        "owner": deck.owner.name,
        "description": deck.description,
        "visibility": deck.visibility,
        "version": version.number if version else None,
        "version_id": version.pk if version else None,
        "revision": deck.revision if visible.editable else None,
        "secret": deck.secret if shows_link else None,
        "cards": visible.lines,
        "charts": charts_of(overview),
    }
