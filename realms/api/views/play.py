"""The API for starting an online match. It is then played through the matches API."""

from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.addresses import public_url
from decks.selectors import latest_versions
from games.core.game import AnyGame
from games.core.realms import Realm
from games.registry import get_game
from hall.api.base import Input, SignedInView, endpoint, read_input
from hall.revisions import revision_of
from matches.models import Match
from matches.replay import get_replay
from matches.selectors import get_match
from realms.api import serializers
from realms.deck_pool import DeckChoice, DeckPool
from realms.models import Invitation
from realms.registry import get_realm
from realms.selectors.play import current_match, get_invitation, queued_tickets, realm_settings
from realms.services import invitations, practice, queue
from realms.services.continuing import play_on
from realms.services.hints import Suggestion, ask_for_hint
from realms.services.leaving import leave_match
from realms.services.lessons import start_lesson
from realms.services.lobby import update_realm
from realms.services.rematches import play_again


@extend_schema(parameters=[serializers.OnlineGameQuerySerializer])
class RealmsView(ListAPIView[Any]):
    """List a game's realms, with this hall's settings for each."""

    serializer_class = serializers.RealmSerializer

    def get_queryset(self) -> Any:
        game = get_game(read_input(serializers.OnlineGameQuerySerializer, self.request)["game"])
        return [_realm_data(game, realm) for realm in game.realms]


class RealmSettingsView(APIView):
    @extend_schema(request=serializers.TermsSerializer, responses=serializers.RealmSerializer)
    def patch(self, request: Request, game: str, key: str) -> Response:
        """Change a realm's settings. Only administrators may do this."""
        found = get_game(game)
        realm = get_realm(found, key)
        data = read_input(serializers.TermsSerializer, request)
        update_realm(found, realm, **data, by=get_actor(request))
        return Response(serializers.RealmSerializer(_realm_data(found, realm)).data)


@extend_schema(parameters=[serializers.RealmQuerySerializer])
class PresetsView(ListAPIView[Any]):
    """List the preset decks that are legal in a realm."""

    serializer_class = serializers.PresetSerializer

    def get_queryset(self) -> Any:
        query = read_input(serializers.RealmQuerySerializer, self.request)
        game = get_game(query["game"])
        return DeckPool(game, get_realm(game, query["realm"])).presets


class QueueView(SignedInView):
    @endpoint(returns=serializers.WhereaboutsSerializer)
    def get(self, request: Request) -> dict[str, Any]:
        """Get your queue ticket or match. Ask at least once a minute, or the ticket expires."""
        return _whereabouts(request)

    @endpoint(serializers.JoinQueueSerializer, returns=serializers.WhereaboutsSerializer)
    def post(self, request: Request, data: Input) -> dict[str, Any]:
        """Join a realm's queue. With no `deck` and no `preset`, you get a random preset."""
        game = get_game(data["game"])
        realm, choice = get_realm(game, data["realm"]), _deck_choice(request, game, data)
        queue.join_queue(game, realm, choice, by=get_actor(request))
        return _whereabouts(request)

    @endpoint(returns=serializers.WhereaboutsSerializer)
    def delete(self, request: Request) -> dict[str, Any]:
        """Leave a queue or an invitation. If you were just seated, `match` is that match."""
        queue.leave_queue(by=get_actor(request))
        return _whereabouts(request)


class InvitationsView(APIView):
    @endpoint(
        serializers.NewInvitationSerializer, returns=serializers.InvitationSerializer, status=201
    )
    def post(self, request: Request, data: Input) -> dict[str, Any]:
        game = get_game(data["game"])
        table = {key: data[key] for key in ("seats", "options", "best_of")}
        choice = _deck_choice(request, game, data)
        made = invitations.invite(game, choice, **table, by=get_actor(request))
        return _invitation_data(request, made)


class InvitationView(APIView):
    @endpoint(returns=serializers.InvitationSerializer)
    def get(self, request: Request, secret: str) -> dict[str, Any]:
        return _invitation_data(request, get_invitation(secret))


class AcceptInvitationView(APIView):
    @endpoint(serializers.DeckChoiceSerializer, returns=serializers.InvitationSerializer)
    def post(self, request: Request, data: Input, secret: str) -> dict[str, Any]:
        """Take the next seat. The game is dealt when the last seat is taken."""
        choice = _deck_choice(request, get_invitation(secret).definition, data)
        accepted = invitations.accept_invitation(secret, choice, by=get_actor(request))
        return _invitation_data(request, accepted)


class PracticeView(APIView):
    @endpoint(
        serializers.NewPracticeSerializer, returns=serializers.OpenedMatchSerializer, status=201
    )
    def post(self, request: Request, data: Input) -> Match:
        """Start an unrated game against a bot."""
        game = get_game(data["game"])
        choice = _deck_choice(request, game, data)
        bots = _deck_choice(request, game, data, "bot_")
        return practice.play_bot(game, data["bot"], choice, bot_choice=bots, by=get_actor(request))


class RematchView(APIView):
    @endpoint(returns=serializers.RematchSerializer)
    def post(self, request: Request, pk: int) -> dict[str, Any]:
        """Ask to play a finished match again. It is dealt when each of its players has asked."""
        started = play_again(pk, by=get_actor(request))
        if isinstance(started, Match):
            return {"match": started.pk, "invitation": None}
        return {"match": None, "invitation": started.secret}


class PlayOnView(APIView):
    @endpoint(serializers.PlayOnSerializer, returns=serializers.OpenedMatchSerializer, status=201)
    def post(self, request: Request, data: Input, pk: int, number: int) -> Match:
        """Start an unrated game against a bot, from a position of a game that is over."""
        by = get_actor(request)
        return play_on(get_replay(by, pk, number, data["eyes"]), data["move"], data["seat"], by=by)


class LessonsView(APIView):
    @endpoint(
        serializers.OnlineGameQuerySerializer, returns=serializers.OpenedMatchSerializer, status=201
    )
    def post(self, request: Request, data: Input) -> Match:
        """Start a game's guided first game, or get your unfinished one. Its hints are the coach."""
        return start_lesson(get_game(data["game"]), by=get_actor(request))


class HintView(SignedInView):
    @endpoint(returns=serializers.HintSerializer)
    def get(self, request: Request, pk: int) -> Suggestion:
        """Get a move for your seat, and why it is good. Only a game against a bot has hints."""
        return ask_for_hint(get_match(pk), by=get_actor(request))


class LeaveMatchView(APIView):
    @endpoint()
    def post(self, request: Request, pk: int) -> None:
        """Leave a match. In a ranked realm this counts as a loss."""
        leave_match(pk, by=get_actor(request))


def _whereabouts(request: Request) -> dict[str, Any]:
    by = get_actor(request)
    ticket = queue.renew_ticket(by=by)
    online_match = current_match(by.require_player("play online"))
    return {"waiting": ticket, "match": online_match and online_match.pk}


def _deck_choice(request: Request, game: AnyGame, data: Input, whose: str = "") -> DeckChoice:
    deck, preset = f"{whose}deck", f"{whose}preset"
    if deck not in data:
        return DeckChoice(preset=data[preset])
    if data[preset]:
        raise ValidationError({preset: "Give a deck or a preset, and not both."})
    own = latest_versions(get_actor(request).require_player("play online"), game)
    if (version := own.filter(deck__pk=data[deck]).first()) is None:
        raise ValidationError({deck: f"You have no saved {game.name} deck with that id."})
    return DeckChoice(version)


def _realm_data(game: AnyGame, realm: Realm) -> dict[str, Any]:
    settings = realm_settings(game, realm)
    return asdict(realm) | {
        **settings.terms,
        "revision": revision_of(settings.terms),
        "waiting": queued_tickets().filter(game=game.key, realm=realm.key).count(),
    }


def _invitation_data(request: Request, invitation: Invitation) -> dict[str, Any]:
    seated = invitation.match.seats.all() if invitation.match else invitation.tickets.all()
    return vars(invitation) | {
        "link": public_url(request, invitation.get_absolute_url()),
        "host": invitation.host.name,
        "seated": seated.values_list("player__name", flat=True),
        "match": invitation.match_id,
    }
