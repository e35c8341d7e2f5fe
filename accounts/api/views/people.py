"""The API with which staff manage players."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import selectors
from accounts.actors import get_actor
from accounts.addresses import public_url
from accounts.api import serializers
from accounts.api.serializers import PersonSerializer
from accounts.models import AuditEntry, Player
from accounts.services import bans, guests, merging, passwords, players, privacy, roles
from hall.api.base import SignedInView, read_input

_LINK = {201: serializers.SecretLinkSerializer}


def _link(request: Request, path: str) -> Response:
    return Response({"url": public_url(request, path)}, 201, headers={"Cache-Control": "no-store"})


@extend_schema_view(get=extend_schema(parameters=[serializers.PeopleQuerySerializer]))
class PeopleView(SignedInView, ListAPIView[Player]):
    """Everyone who plays here, for organisers."""

    serializer_class = PersonSerializer
    queryset = Player.objects.none()

    def get_queryset(self) -> QuerySet[Player]:
        query = read_input(serializers.PeopleQuerySerializer, self.request)
        return selectors.people(query["q"], query["kind"], by=get_actor(self.request))


@extend_schema_view(get=extend_schema(parameters=[serializers.AuditQuerySerializer]))
class AuditView(SignedInView, ListAPIView[AuditEntry]):
    """Who changed what, the latest first, for administrators."""

    serializer_class = serializers.AuditEntrySerializer
    queryset = AuditEntry.objects.none()

    def get_queryset(self) -> QuerySet[AuditEntry]:
        query = read_input(serializers.AuditQuerySerializer, self.request)
        return selectors.audit_log(query["q"], by=get_actor(self.request))


class PersonView(SignedInView):
    @extend_schema(responses=PersonSerializer)
    def get(self, request: Request, player_id: int) -> Response:
        """One player, for organisers."""
        return Response(
            PersonSerializer(selectors.people(by=get_actor(request)).get(pk=player_id)).data
        )

    @extend_schema(request=serializers.PlayerNameSerializer, responses=PersonSerializer)
    def put(self, request: Request, player_id: int) -> Response:
        """Renames a player."""
        data = read_input(serializers.PlayerNameSerializer, request)
        return Response(
            PersonSerializer(players.rename_player(player_id, **data, by=get_actor(request))).data
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Deletes a player's account for them. Their results stay, under a number."""
        privacy.erase_player(player_id, by=get_actor(request))
        return Response(status=204)


class RolesView(SignedInView):
    @extend_schema(request=serializers.PlayerRolesSerializer, responses=PersonSerializer)
    def put(self, request: Request, player_id: int) -> Response:
        """Sets all of a login's roles."""
        data = read_input(serializers.PlayerRolesSerializer, request)
        return Response(
            PersonSerializer(roles.set_roles(player_id, **data, by=get_actor(request))).data
        )


class BanView(SignedInView):
    @extend_schema(request=serializers.PlayerBanSerializer, responses=PersonSerializer)
    def put(self, request: Request, player_id: int) -> Response:
        """Bans a player from the hall."""
        data = read_input(serializers.PlayerBanSerializer, request)
        return Response(
            PersonSerializer(bans.ban_player(player_id, **data, by=get_actor(request))).data
        )

    @extend_schema(responses={200: PersonSerializer})
    def delete(self, request: Request, player_id: int) -> Response:
        """Lifts a ban."""
        return Response(PersonSerializer(bans.lift_ban(player_id, by=get_actor(request))).data)


class MergeView(SignedInView):
    @extend_schema(request=serializers.PlayerMergeSerializer, responses=PersonSerializer)
    def post(self, request: Request, player_id: int) -> Response:
        """Hands a duplicate's history to this player, and deletes the duplicate."""
        duplicate = read_input(serializers.PlayerMergeSerializer, request)["duplicate"]
        kept = merging.merge_players(player_id, duplicate, by=get_actor(request))
        return Response(PersonSerializer(kept).data)


class GuestLinksView(SignedInView):
    @extend_schema(request=None, responses=_LINK)
    def post(self, request: Request, player_id: int) -> Response:
        """Makes a link that signs a guest in."""
        return _link(request, guests.issue_guest_link(player_id, by=get_actor(request)).path)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Revokes all of a guest's links."""
        guests.revoke_guest_links(player_id, by=get_actor(request))
        return Response(status=204)


class PasswordLinkView(SignedInView):
    @extend_schema(request=None, responses=_LINK)
    def post(self, request: Request, player_id: int) -> Response:
        """Makes a link that sets a login's password, once."""
        return _link(request, passwords.issue_password_link(player_id, by=get_actor(request)))
