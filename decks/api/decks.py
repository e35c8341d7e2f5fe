"""Decks, by id or by the secret of their link."""

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import permissions, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.actors import get_actor
from accounts.limits import limit_large_request, limit_slow_request
from cards.selectors import get_format
from decks import selectors
from decks.access import Shown, show
from decks.api import requests, responses
from decks.api.studying import Studying
from decks.charts import charts_of
from decks.findings import findings
from decks.forms import source_of
from decks.judging import read_deck
from decks.overview import Overview, summaries
from decks.services import decks, drafts
from decks.services.versions import restore_version, save_version
from games.registry import get_game

_REF = OpenApiParameter("ref", str, "path", description="A deck's id, or the secret of its link.")
_CREATED = {status.HTTP_201_CREATED: responses.DeckDetail}
_BY_REF = (
    "retrieve", "partial_update", "destroy", "changes", "draft", "versions", "restore",
    "copy", "compare", "hand", "odds", "export",
)  # fmt: skip


@extend_schema_view(**{name: extend_schema(parameters=[_REF]) for name in _BY_REF})
class DeckViewSet(Studying):
    lookup_field = "ref"
    lookup_value_regex = r"[\w-]+"
    serializer_class = responses.DeckDetail

    @extend_schema(parameters=[requests.DeckSearch], responses=responses.DeckSummary(many=True))
    def list(self, request: Request) -> Response:
        """The public decks, or your own."""
        asked = requests.DeckSearch.read(request.query_params)
        mine = asked["mine"]
        found = selectors.own_decks(get_actor(request)) if mine else selectors.public_decks()
        if asked["game"]:
            found = found.filter(game=get_game(asked["game"]).key)
        page = self.paginate_queryset(selectors.matching(found, asked["q"], drafts=mine)) or []
        listed = responses.DeckSummary(summaries(page, drafts=mine), many=True)
        return self.get_paginated_response(listed.data)

    @extend_schema(request=requests.NewDeck, responses=_CREATED)
    def create(self, request: Request) -> Response:
        """A private deck: an empty one, or a list in any format, saved as version 1."""
        given, by = requests.NewDeck.read(request.data), get_actor(request)
        limit_large_request(request)
        game, name, format_key = get_game(given["game"]), given["name"], given["format"]
        if (source := source_of(given["text"], given["file"])).strip():
            deck = decks.create_deck(game, name, source, by=by, format_key=format_key).deck
        else:
            deck = decks.start_deck(game, name, by=by, format_key=format_key)
        return self._answer(deck.pk, status.HTTP_201_CREATED)

    @extend_schema(request=requests.DeckCheck, responses=responses.DeckFindings)
    @action(detail=False, methods=["post"], permission_classes=[permissions.AllowAny])
    def check(self, request: Request) -> Response:
        """Reads and judges a list as `deck_check` does, and stores nothing."""
        given = requests.DeckCheck.read(request.data)
        if get_actor(request).player is None:
            limit_slow_request(request)
        else:
            limit_large_request(request)
        game = get_game(given["game"])
        format = get_format(game, given["format"])
        deck = read_deck(game, source_of(given["text"], given["file"]))
        overview = Overview(game, deck.lines, format)
        return Response(findings(deck, format, overview.judgement, overview.manual))

    @extend_schema(parameters=[requests.WhichList])
    def retrieve(self, request: Request, ref: str) -> Response:
        """One of a deck's lists, judged against today's cards."""
        return _detail(self.asked(ref, requests.WhichList)[0])

    @extend_schema(request=requests.DeckDetails)
    def partial_update(self, request: Request, ref: str) -> Response:
        """Changes the name, format, notes or visibility. `revision` is required."""
        given = requests.DeckDetails.read(request.data)
        return self._answer(decks.describe_deck(self._id(ref), **given, by=get_actor(request)).pk)

    def destroy(self, request: Request, ref: str) -> Response:
        """Events and matches keep the versions that were played in them."""
        decks.delete_deck(self._id(ref), by=get_actor(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=requests.DeckChanges)
    @action(detail=True, methods=["post"])
    def changes(self, request: Request, ref: str) -> Response:
        """Sets the counts of some cards in the draft. It is safe to send twice."""
        given = requests.DeckChanges.read(request.data)
        return self._answer(drafts.change_draft(self._id(ref), **given, by=get_actor(request)).pk)

    @extend_schema(request=requests.NewDeckList)
    @action(detail=True, methods=["put"])
    def draft(self, request: Request, ref: str) -> Response:
        """Puts a list in the draft's place."""
        given = requests.NewDeckList.read(request.data)
        limit_large_request(request)
        source = source_of(given["text"], given["file"])
        deck = drafts.replace_draft(self._id(ref), source, given["revision"], by=get_actor(request))
        return self._answer(deck.pk)

    @extend_schema(responses=responses.DeckVersion(many=True))
    @action(detail=True)
    def versions(self, request: Request, ref: str) -> Response:
        """The newest first, each with how it differs from the one before."""
        saved = show(ref, by=get_actor(request)).deck.versions.order_by("-number")
        history = selectors.with_differences(self.paginate_queryset(saved) or [])
        rows = [{"version": version, "differences": changed} for version, changed in history]
        return self.get_paginated_response(responses.DeckVersion(rows, many=True).data)

    @extend_schema(request=requests.NewDeckVersion, parameters=[_REF], responses=_CREATED)
    @versions.mapping.post
    def save(self, request: Request, ref: str) -> Response:
        """Saves the draft as a version, unless the latest is the same list."""
        given = requests.NewDeckVersion.read(request.data)
        version = save_version(self._id(ref), **given, by=get_actor(request))
        return self._answer(version.deck_id, status.HTTP_201_CREATED)

    @extend_schema(
        request=requests.DeckRevision, parameters=[OpenApiParameter("number", int, "path")]
    )
    @action(detail=True, methods=["post"], url_path=r"versions/(?P<number>[0-9]{1,9})/restore")
    def restore(self, request: Request, ref: str, number: str) -> Response:
        """Makes an old version the latest. Unsaved work is saved first."""
        given = requests.DeckRevision.read(request.data)
        version = restore_version(self._id(ref), int(number), **given, by=get_actor(request))
        return self._answer(version.deck_id)

    @extend_schema(request=None, parameters=[requests.WhichList], responses=_CREATED)
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, ref: str) -> Response:
        """A private copy of your own."""
        version = requests.WhichList.read(request.query_params)["version"]
        deck = decks.copy_deck(ref, version, by=get_actor(request))
        return self._answer(deck.pk, status.HTTP_201_CREATED)

    def _id(self, ref: str) -> int:
        return show(ref, by=get_actor(self.request)).deck.pk

    def _answer(self, deck_id: int, code: int = status.HTTP_200_OK) -> Response:
        return _detail(show(str(deck_id), by=get_actor(self.request)), code)


def _detail(shown: Shown, code: int = status.HTTP_200_OK) -> Response:
    deck, version = shown.deck, shown.version
    overview = Overview.of(deck, shown.lines)
    described = findings(shown.as_list, overview.format, overview.judgement, overview.manual) | {
        "id": deck.pk,
        "game": deck.game,
        "owner": deck.owner.name,
        "description": deck.description,
        "visibility": deck.visibility,
        "version": version.number if version else None,
        "version_id": version.pk if version else None,
        "revision": deck.revision if shown.editable else None,
        "secret": deck.secret if shown.editable else None,
        "cards": shown.lines,
        "charts": charts_of(overview),
    }
    return Response(responses.DeckDetail(described).data, code)
