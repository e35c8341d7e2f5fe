"""A draft's playtest link, what its secret opens, and a set as proxies."""

from typing import Any

from django.http import HttpResponse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from accounts.permissions import Permission
from cards.access import get_playtested_set, get_visible_set, playtest_link
from cards.api.serializers.sets import SetCardSerializer
from cards.api.views.sets import card_data, page_of_contents
from cards.models import CardSet
from cards.playtesting import DraftCatalog, playtest_image_url
from cards.services.playtests import end_playtest, open_playtest
from decks.api.serializers import DeckFindingsSerializer
from decks.judgement_data import judgement_data
from decks.pdf.writer import PAPERS
from decks.playtesting import MAX_LIST_LENGTH, try_list
from decks.set_proxies import MAX_COPIES, set_proxies_file
from games.registry import get_game
from hall.api.base import Input, endpoint, read_input
from hall.api.defaults import AnyAccept

_PDF = {(200, "application/pdf"): OpenApiTypes.BINARY}
_uncached = method_decorator(never_cache, name="dispatch")


class PlaytestLinkSerializer(serializers.Serializer[Any]):
    link = serializers.CharField(help_text="Blank while the set has none.")
    secret = serializers.CharField(help_text="For the routes under `playtests/`.")


class TrialSerializer(serializers.Serializer[Any]):
    list = serializers.CharField(max_length=MAX_LIST_LENGTH, help_text="A deck list, as text.")


class SetProxiesSerializer(serializers.Serializer[Any]):
    copies = serializers.IntegerField(min_value=1, max_value=MAX_COPIES, default=1)
    paper = serializers.ChoiceField(list(PAPERS), default="a4")
    part = serializers.IntegerField(
        min_value=1, required=False, help_text="Needed if the set is too large for one file."
    )


class SetPlaytestView(APIView):
    @endpoint(returns=PlaytestLinkSerializer)
    def get(self, request: Request, pk: int) -> dict[str, str]:
        card_set = get_visible_set(request, pk)
        get_actor(request).require(Permission.EDIT_CARDS, "see a playtest link")
        return _link(request, card_set)

    @endpoint(returns=PlaytestLinkSerializer)
    def post(self, request: Request, pk: int) -> dict[str, str]:
        """Give a draft a playtest link. If it has one, that stays."""
        card_set = open_playtest(get_visible_set(request, pk).pk, by=get_actor(request))
        return _link(request, card_set)

    @endpoint()
    def delete(self, request: Request, pk: int) -> None:
        end_playtest(get_visible_set(request, pk).pk, by=get_actor(request))


class SetProxiesView(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(operation_id="sets_proxies", parameters=[SetProxiesSerializer], responses=_PDF)
    def get(self, request: Request, pk: int) -> HttpResponse:
        return _proxies(request, get_visible_set(request, pk))


@_uncached
class PlaytestCardsView(GenericAPIView[Any]):
    serializer_class = SetCardSerializer

    @extend_schema(responses=SetCardSerializer(many=True))
    def get(self, request: Request, secret: str) -> Response:
        draft = get_playtested_set(secret)
        cards = [
            card_data(each) | {"image": playtest_image_url(draft, each.printing.image)}
            for each in page_of_contents(self, draft)
        ]
        return self.get_paginated_response(cards)


@_uncached
class PlaytestCheckView(APIView):
    @endpoint(TrialSerializer, returns=DeckFindingsSerializer)
    def get(self, request: Request, data: Input, secret: str) -> dict[str, Any]:
        """Judge a list as if the draft were released. Nothing is stored."""
        draft = get_playtested_set(secret)
        game, cards = get_game(draft.game), DraftCatalog(draft)
        return judgement_data(*try_list(game, cards, data["list"]))


@_uncached
class PlaytestProxiesView(APIView):
    content_negotiation_class = AnyAccept

    @extend_schema(
        operation_id="playtests_proxies", parameters=[SetProxiesSerializer], responses=_PDF
    )
    def get(self, request: Request, secret: str) -> HttpResponse:
        return _proxies(request, get_playtested_set(secret))


def _link(request: Request, card_set: CardSet) -> dict[str, str]:
    return {"link": playtest_link(request, card_set), "secret": card_set.playtest_secret}


def _proxies(request: Request, card_set: CardSet) -> HttpResponse:
    asked = read_input(SetProxiesSerializer, request)
    limit_slow_request(request)
    return set_proxies_file(card_set, asked["paper"], asked["copies"], asked.get("part"))
