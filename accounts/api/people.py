"""Looking after other people."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import selectors
from accounts.actors import get_actor
from accounts.addresses import public_url
from accounts.api import serializers as shapes
from accounts.api.account import SignedIn
from accounts.models import AuditEntry, Player
from accounts.services import bans, guests, merging, passwords, players, privacy, roles

_PERSON = shapes.PersonSerializer
_LINK = {201: shapes.SecretLinkSerializer}


def _link(request: Request, path: str) -> Response:
    return Response({"url": public_url(request, path)}, 201, headers={"Cache-Control": "no-store"})


@extend_schema_view(get=extend_schema(parameters=[shapes.PeopleQuery]))
class PeopleView(SignedIn, ListAPIView[Player]):
    """Everyone who plays here, for organisers."""

    serializer_class = _PERSON
    queryset = Player.objects.none()

    def get_queryset(self) -> QuerySet[Player]:
        asked = shapes.PeopleQuery.read(self.request)
        return selectors.people(asked["q"], asked["kind"], by=get_actor(self.request))


@extend_schema_view(get=extend_schema(parameters=[shapes.AuditQuery]))
class AuditView(SignedIn, ListAPIView[AuditEntry]):
    """Who changed what, the latest first, for administrators."""

    serializer_class = shapes.AuditEntrySerializer
    queryset = AuditEntry.objects.none()

    def get_queryset(self) -> QuerySet[AuditEntry]:
        asked = shapes.AuditQuery.read(self.request)
        return selectors.audit_log(asked["q"], by=get_actor(self.request))


class PersonView(SignedIn):
    @extend_schema(responses=_PERSON)
    def get(self, request: Request, player_id: int) -> Response:
        """One player, for organisers."""
        return Response(_PERSON(selectors.people(by=get_actor(request)).get(pk=player_id)).data)

    @extend_schema(request=shapes.PlayerName, responses=_PERSON)
    def put(self, request: Request, player_id: int) -> Response:
        """Renames a player."""
        given = shapes.PlayerName.read(request)
        return Response(
            _PERSON(players.rename_player(player_id, **given, by=get_actor(request))).data
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Deletes a player's account for them. Their results stay, under a number."""
        privacy.erase_player(player_id, by=get_actor(request))
        return Response(status=204)


class RolesView(SignedIn):
    @extend_schema(request=shapes.PlayerRoles, responses=_PERSON)
    def put(self, request: Request, player_id: int) -> Response:
        """Sets all of a login's roles."""
        given = shapes.PlayerRoles.read(request)
        return Response(_PERSON(roles.set_roles(player_id, **given, by=get_actor(request))).data)


class BanView(SignedIn):
    @extend_schema(request=shapes.PlayerBan, responses=_PERSON)
    def put(self, request: Request, player_id: int) -> Response:
        """Bans a player from the hall."""
        given = shapes.PlayerBan.read(request)
        return Response(_PERSON(bans.ban_player(player_id, **given, by=get_actor(request))).data)

    @extend_schema(responses={200: _PERSON})
    def delete(self, request: Request, player_id: int) -> Response:
        """Lifts a ban."""
        return Response(_PERSON(bans.lift_ban(player_id, by=get_actor(request))).data)


class MergeView(SignedIn):
    @extend_schema(request=shapes.PlayerMerge, responses=_PERSON)
    def post(self, request: Request, player_id: int) -> Response:
        """Hands a duplicate's history to this player, and deletes the duplicate."""
        duplicate = shapes.PlayerMerge.read(request)["duplicate"]
        kept = merging.merge_players(player_id, duplicate, by=get_actor(request))
        return Response(_PERSON(kept).data)


class GuestLinksView(SignedIn):
    @extend_schema(request=None, responses=_LINK)
    def post(self, request: Request, player_id: int) -> Response:
        """Makes a link that signs a guest in."""
        return _link(request, guests.issue_guest_link(player_id, by=get_actor(request)).path)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, player_id: int) -> Response:
        """Revokes all of a guest's links."""
        guests.revoke_guest_links(player_id, by=get_actor(request))
        return Response(status=204)


class PasswordLinkView(SignedIn):
    @extend_schema(request=None, responses=_LINK)
    def post(self, request: Request, player_id: int) -> Response:
        """Makes a link that sets a login's password, once."""
        return _link(request, passwords.issue_password_link(player_id, by=get_actor(request)))
