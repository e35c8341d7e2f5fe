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
from hall.api.base import SignedInView, read_input
from realms.api import serializers
from realms.deck_pool import DeckChoice, DeckPool
from realms.models import Invitation
from realms.registry import get_realm
from realms.selectors.play import current_match, get_invitation, queued_tickets, realm_settings
from realms.services import invitations, practice, queue
from realms.services.leaving import leave_match
from realms.services.lobby import update_realm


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
    @extend_schema(responses=serializers.WhereaboutsSerializer)
    def get(self, request: Request) -> Response:
        """Get your queue ticket or match. Ask at least once a minute, or the ticket expires."""
        by = get_actor(request)
        ticket = queue.renew_ticket(by=by)
        online_match = current_match(by.require_player("play online"))
        found = {"waiting": ticket, "match": online_match and online_match.pk}
        return Response(serializers.WhereaboutsSerializer(found).data)

    @extend_schema(
        request=serializers.JoinQueueSerializer, responses=serializers.WhereaboutsSerializer
    )
    def post(self, request: Request) -> Response:
        """Join a realm's queue. With no `deck` and no `preset`, you get a random preset."""
        data = read_input(serializers.JoinQueueSerializer, request)
        game = get_game(data["game"])
        realm, choice = get_realm(game, data["realm"]), _deck_choice(request, game, data)
        queue.join_queue(game, realm, choice, by=get_actor(request))
        return self.get(request)

    @extend_schema(responses={200: serializers.WhereaboutsSerializer})
    def delete(self, request: Request) -> Response:
        """Leave a queue or an invitation. If you were just seated, `match` is that match."""
        queue.leave_queue(by=get_actor(request))
        return self.get(request)


class InvitationsView(APIView):
    @extend_schema(
        request=serializers.NewInvitationSerializer,
        responses={201: serializers.InvitationSerializer},
    )
    def post(self, request: Request) -> Response:
        data = read_input(serializers.NewInvitationSerializer, request)
        game = get_game(data["game"])
        table = {"seats": data["seats"], "options": data["options"]}
        choice = _deck_choice(request, game, data)
        made = invitations.invite(game, choice, **table, by=get_actor(request))
        return Response(_invitation_data(request, made), status=201)


class InvitationView(APIView):
    @extend_schema(responses=serializers.InvitationSerializer)
    def get(self, request: Request, secret: str) -> Response:
        return Response(_invitation_data(request, get_invitation(secret)))


class AcceptInvitationView(APIView):
    @extend_schema(
        request=serializers.DeckChoiceSerializer, responses=serializers.InvitationSerializer
    )
    def post(self, request: Request, secret: str) -> Response:
        """Take the next seat. The game is dealt when the last seat is taken."""
        data = read_input(serializers.DeckChoiceSerializer, request)
        choice = _deck_choice(request, get_invitation(secret).definition, data)
        accepted = invitations.accept_invitation(secret, choice, by=get_actor(request))
        return Response(_invitation_data(request, accepted))


class PracticeView(APIView):
    @extend_schema(
        request=serializers.NewPracticeSerializer,
        responses={201: serializers.OpenedMatchSerializer},
    )
    def post(self, request: Request) -> Response:
        """Start an unrated game against a bot."""
        data = read_input(serializers.NewPracticeSerializer, request)
        game = get_game(data["game"])
        choice = _deck_choice(request, game, data)
        match = practice.play_bot(game, data["bot"], choice, by=get_actor(request))
        return Response(serializers.OpenedMatchSerializer(match).data, status=201)


class LeaveMatchView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """Leave a match. In a ranked realm this counts as a loss."""
        leave_match(pk, by=get_actor(request))
        return Response(status=204)


def _deck_choice(request: Request, game: AnyGame, data: dict[str, Any]) -> DeckChoice:
    if "deck" not in data:
        return DeckChoice(preset=data["preset"])
    own = latest_versions(get_actor(request).require_player("play online"), game)
    if (version := own.filter(deck__pk=data["deck"]).first()) is None:
        raise ValidationError({"deck": f"You have no saved {game.name} deck with that id."})
    return DeckChoice(version, data["preset"])


def _realm_data(game: AnyGame, realm: Realm) -> dict[str, Any]:
    settings = realm_settings(game, realm)
    return asdict(realm) | {
        "demands_owned": settings.demands_owned,
        "least_level": settings.least_level,
        "waiting": queued_tickets().filter(game=game.key, realm=realm.key).count(),
    }


def _invitation_data(request: Request, invitation: Invitation) -> Any:
    seated = invitation.match.seats.all() if invitation.match else invitation.tickets.all()
    visible = vars(invitation) | {
        "link": public_url(request, invitation.get_absolute_url()),
        "host": invitation.host.name,
        "seated": seated.values_list("player__name", flat=True),
        "match": invitation.match_id,
    }
    return serializers.InvitationSerializer(visible).data
