"""Matches and their results."""

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.services.players import answers_for_new
from decks.models import DeckVersion
from games.registry import get_game
from hall.api.base import Input, endpoint, read_input
from matches import selectors
from matches.api import serializers
from matches.api.serializers import MatchSerializer
from matches.models import Match, MatchGame
from matches.scores import Score
from matches.services import casual, games, reopening, replays, results


def get_match_with_games(pk: int) -> Match:
    return get_object_or_404(_with_games(selectors.all_matches()), pk=pk)


def _with_games(matches: QuerySet[Match]) -> QuerySet[Match]:
    games = MatchGame.objects.defer("setup", "snapshot")
    return matches.prefetch_related(Prefetch("games", games))


@extend_schema(methods=["GET"], parameters=[serializers.MatchFilterSerializer])
class MatchListView(ListAPIView[Match]):
    """List matches, the newest first."""

    serializer_class = MatchSerializer

    def get_queryset(self) -> QuerySet[Match]:
        query = read_input(serializers.MatchFilterSerializer, self.request)
        found = _with_games(selectors.listed_matches())
        if "game" in query:
            found = found.filter(game=query["game"])
        if "event" in query:
            found = found.filter(pairing__round__event=query["event"])
        return found.filter(seats__player=query["player"]) if "player" in query else found

    @endpoint(serializers.NewMatchSerializer, returns=MatchSerializer, status=201)
    def post(self, request: Request, data: Input) -> Match:
        """Start a match outside any event, with you in the first seat."""
        if "deck" in data:
            own = DeckVersion.objects.filter(deck__owner=get_actor(request).player)
            data["deck"] = get_object_or_404(own, latest_of=data["deck"])
        data["answers"] = answers_for_new(data["others"], data.pop("new"))
        match = casual.start_casual_match(get_game(data.pop("game")), **data, by=get_actor(request))
        return get_match_with_games(match.pk)


class MatchDetailView(APIView):
    @endpoint(returns=MatchSerializer)
    def get(self, request: Request, pk: int) -> Match:
        return get_match_with_games(pk)

    @endpoint()
    def delete(self, request: Request, pk: int) -> None:
        """Delete an uploaded record. For its uploader, and for judges."""
        replays.delete_upload(pk, by=get_actor(request))


class MatchResultView(APIView):
    @endpoint(serializers.MatchReportSerializer, returns=MatchSerializer)
    def post(self, request: Request, data: Input, pk: int) -> Match:
        """Report a score. A player's needs confirming; an official's replaces any earlier one."""
        score = Score(tuple(data.pop("wins")), data.pop("draws"), data.pop("forfeit"))
        results.report_result(pk, score, **data, by=get_actor(request))
        return get_match_with_games(pk)

    @endpoint()
    def delete(self, request: Request, pk: int) -> None:
        """Withdraw the result. For officials."""
        results.withdraw_result(pk, by=get_actor(request))


class ConfirmResultView(APIView):
    @endpoint(serializers.ShownResultSerializer, returns=MatchSerializer)
    def post(self, request: Request, data: Input, pk: int) -> Match:
        results.confirm_result(pk, **data, by=get_actor(request))
        return get_match_with_games(pk)


class DisputeResultView(APIView):
    @endpoint(serializers.ShownResultSerializer, returns=MatchSerializer)
    def post(self, request: Request, data: Input, pk: int) -> Match:
        results.dispute_result(pk, **data, by=get_actor(request))
        return get_match_with_games(pk)


class RatingWishView(APIView):
    @endpoint(serializers.RatingWishSerializer, returns=MatchSerializer)
    def post(self, request: Request, data: Input, pk: int) -> Match:
        """Say whether you want this casual match rated. It is rated if every player does."""
        casual.agree_to_rating(pk, data["rated"], by=get_actor(request))
        return get_match_with_games(pk)


class ShowCardsView(APIView):
    @endpoint(serializers.ShowCardsSerializer, returns=MatchSerializer)
    def post(self, request: Request, data: Input, pk: int) -> Match:
        """Show hidden cards in the replays, once the match is over."""
        service = replays.show_all_cards if data["everyone"] else replays.show_own_cards
        service(pk, data["show"], by=get_actor(request))
        return get_match_with_games(pk)


class SideboardView(APIView):
    @endpoint(serializers.SideboardingSerializer, returns=MatchSerializer)
    def post(self, request: Request, data: Input, pk: int) -> Match:
        games.use_sideboard(pk, **data, by=get_actor(request))
        return get_match_with_games(pk)


class StartGameView(APIView):
    @endpoint(serializers.StartGameSerializer, returns=MatchSerializer)
    def post(self, request: Request, data: Input, pk: int) -> Match:
        """Start the next game, unless one is going on or a player may be sideboarding."""
        games.start_game(pk, **data, by=get_actor(request))
        return get_match_with_games(pk)


class ReopenGameView(APIView):
    @endpoint(serializers.ReopenGameSerializer, returns=MatchSerializer)
    def post(self, request: Request, data: Input, pk: int, number: int) -> Match:
        """Take back what ended the game, and set any later ones aside. For officials."""
        reopening.reopen_game(pk, number, **data, by=get_actor(request))
        return get_match_with_games(pk)


class SitDownView(APIView):
    @endpoint(returns=MatchSerializer)
    def post(self, request: Request, pk: int) -> Match:
        """Join the table on your own device. From now on, overrides need your consent.

        At a physical table, repeat it every 20 seconds. After 90 silent ones you count as gone.
        """
        games.sit_down(pk, by=get_actor(request))
        return get_match_with_games(pk)
