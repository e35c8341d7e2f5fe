"""Getting into a game. It is then played through /matches/{id}/table/ and /moves/."""

from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import get_actor
from accounts.addresses import public_url
from decks.selectors import latest_versions
from games.core.game import AnyGame
from games.core.realms import Realm
from games.registry import get_game
from matches.api.serializers import read
from ratings.api import Listing
from realms.api import serializers as shapes
from realms.models import Invitation
from realms.selectors.play import get_invitation, live_bout, queued, terms_of
from realms.services import invitations, practice, queue
from realms.services.leaving import leave_match
from realms.services.terms import set_terms
from realms.shelf import Choice, Shelf
from realms.terms import get_realm


class Realms(Listing):
    serializer_class = shapes.RealmSerializer

    @extend_schema(parameters=[shapes.OnlineGameQuery], responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """A game's realms, on this hall's terms."""
        game = get_game(read(shapes.OnlineGameQuery, request.query_params)["game"])
        return self.paged([_realm(game, realm) for realm in game.realms])


class RealmTerms(APIView):
    @extend_schema(request=shapes.TermsSerializer, responses=shapes.RealmSerializer)
    def patch(self, request: Request, game: str, key: str) -> Response:
        """For administrators."""
        found = get_game(game)
        realm = get_realm(found, key)
        set_terms(found, realm, **read(shapes.TermsSerializer, request.data), by=get_actor(request))
        return Response(shapes.RealmSerializer(_realm(found, realm)).data)


class Presets(Listing):
    serializer_class = shapes.PresetSerializer

    @extend_schema(parameters=[shapes.RealmQuery], responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """The presets that are legal in a realm."""
        asked = read(shapes.RealmQuery, request.query_params)
        game = get_game(asked["game"])
        return self.paged(Shelf(game, get_realm(game, asked["realm"])).presets)


class Queue(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(responses=shapes.WhereaboutsSerializer)
    def get(self, request: Request) -> Response:
        """Where you wait or play. Ask at least once a minute, or your place in a queue lapses."""
        by = get_actor(request)
        ticket = queue.keep_waiting(by=by)
        bout = live_bout(by.require_player("play online"))
        found = {"waiting": ticket, "match": bout and bout.pk}
        return Response(shapes.WhereaboutsSerializer(found).data)

    @extend_schema(request=shapes.JoinQueueSerializer, responses=shapes.WhereaboutsSerializer)
    def post(self, request: Request) -> Response:
        """Joins a realm's queue. With no deck and no preset, you get any preset."""
        given = read(shapes.JoinQueueSerializer, request.data)
        game = get_game(given["game"])
        realm, choice = get_realm(game, given["realm"]), _choice(request, game, given)
        queue.join_queue(game, realm, choice, by=get_actor(request))
        return self.get(request)

    @extend_schema(responses={200: shapes.WhereaboutsSerializer})
    def delete(self, request: Request) -> Response:
        """Leaves a queue or an invitation. The answer names a match that was dealt meanwhile."""
        queue.give_up_waiting(by=get_actor(request))
        return self.get(request)


class Invitations(APIView):
    @extend_schema(
        request=shapes.NewInvitationSerializer, responses={201: shapes.InvitationSerializer}
    )
    def post(self, request: Request) -> Response:
        given = read(shapes.NewInvitationSerializer, request.data)
        game = get_game(given["game"])
        table = {"seats": given["seats"], "options": given["options"]}
        made = invitations.invite(
            game, _choice(request, game, given), **table, by=get_actor(request)
        )
        return Response(_invitation(request, made), status=201)


class InvitationDetail(APIView):
    @extend_schema(responses=shapes.InvitationSerializer)
    def get(self, request: Request, secret: str) -> Response:
        return Response(_invitation(request, get_invitation(secret)))


class Acceptance(APIView):
    @extend_schema(request=shapes.DeckChoiceSerializer, responses=shapes.InvitationSerializer)
    def post(self, request: Request, secret: str) -> Response:
        """Takes the next seat. The last one deals the game."""
        given = read(shapes.DeckChoiceSerializer, request.data)
        choice = _choice(request, get_invitation(secret).definition, given)
        accepted = invitations.accept_invitation(secret, choice, by=get_actor(request))
        return Response(_invitation(request, accepted))


class Practice(APIView):
    @extend_schema(
        request=shapes.NewPracticeSerializer, responses={201: shapes.OpenedMatchSerializer}
    )
    def post(self, request: Request) -> Response:
        """Starts an unrated game against a bot."""
        given = read(shapes.NewPracticeSerializer, request.data)
        game = get_game(given["game"])
        choice = _choice(request, game, given)
        match = practice.play_bot(game, given["bot"], choice, by=get_actor(request))
        return Response(shapes.OpenedMatchSerializer(match).data, status=201)


class Leave(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, pk: int) -> Response:
        """A loss in a ranked realm."""
        leave_match(pk, by=get_actor(request))
        return Response(status=204)


def _choice(request: Request, game: AnyGame, given: dict[str, Any]) -> Choice:
    if "deck" not in given:
        return Choice(preset=given["preset"])
    own = latest_versions(get_actor(request).require_player("play online"), game)
    if (version := own.filter(deck__pk=given["deck"]).first()) is None:
        raise ValidationError({"deck": f"You have no saved {game.name} deck with that id."})
    return Choice(version, given["preset"])


def _realm(game: AnyGame, realm: Realm) -> dict[str, Any]:
    terms = terms_of(game, realm)
    return asdict(realm) | {
        "demands_owned": terms.demands_owned,
        "least_level": terms.least_level,
        "waiting": queued().filter(game=game.key, realm=realm.key).count(),
    }


def _invitation(request: Request, invitation: Invitation) -> Any:
    seated = invitation.match.seats.all() if invitation.match else invitation.tickets.all()
    shown = vars(invitation) | {
        "link": public_url(request, invitation.get_absolute_url()),
        "host": invitation.host.name,
        "seated": seated.values_list("player__name", flat=True),
        "match": invitation.match_id,
    }
    return shapes.InvitationSerializer(shown).data
