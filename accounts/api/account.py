"""Getting a token, and one's own account."""

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import SPECTATOR, Actor, get_actor
from accounts.addresses import client_address
from accounts.api import serializers as shapes
from accounts.limits import limit_slow_request
from accounts.models import Token
from accounts.services import logins, merging, passwords, privacy
from accounts.services.tokens import create_token, revoke_token

_NEW_TOKEN = {201: shapes.NewTokenSerializer}
_DONE = {204: None}


def _new_token(label: str, by: Actor) -> Response:
    token, secret = create_token(label, by=by)
    return Response({"id": token.pk, "token": secret}, 201, headers={"Cache-Control": "no-store"})


class Door(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)


class SignUpView(Door):
    @extend_schema(request=shapes.SignUp, responses=_NEW_TOKEN)
    def post(self, request: Request) -> Response:
        """Makes a login, and gives its first token."""
        given = shapes.SignUp.read(request)
        user = logins.sign_up(**given, by=SPECTATOR, address=client_address(request))
        return _new_token("API sign-up", Actor.of(user.player))


class SignInView(Door):
    @extend_schema(request=shapes.SignIn, responses=_NEW_TOKEN)
    def post(self, request: Request) -> Response:
        """Gives a new token for a name and password."""
        user = logins.check_login(**shapes.SignIn.read(request), address=client_address(request))
        return _new_token("API sign-in", Actor.of(user.player))


class SignedIn(APIView):
    permission_classes = (IsAuthenticated,)


class TokensView(SignedIn, ListAPIView[Token]):
    """Your tokens, without their secrets."""

    serializer_class = shapes.TokenSerializer
    queryset = Token.objects.none()

    def get_queryset(self) -> QuerySet[Token]:
        return get_actor(self.request).require_login("have API tokens").tokens.order_by("-pk")

    @extend_schema(request=shapes.TokenLabel, responses=_NEW_TOKEN)
    def post(self, request: Request) -> Response:
        """Makes a token."""
        return _new_token(shapes.TokenLabel.read(request)["label"], get_actor(request))


class TokenView(SignedIn):
    @extend_schema(responses=_DONE)
    def delete(self, request: Request, token_id: int) -> Response:
        """Revokes a token."""
        revoke_token(token_id, by=get_actor(request))
        return Response(status=204)


class AccountView(SignedIn):
    @extend_schema(responses=shapes.OwnAccountSerializer)
    def get(self, request: Request) -> Response:
        """Who you are."""
        return Response(shapes.OwnAccountSerializer(get_actor(request).player).data)


class PasswordView(SignedIn):
    @extend_schema(request=shapes.PasswordChange, responses=_DONE)
    def post(self, request: Request) -> Response:
        """Changes your password, and signs your browsers out. Tokens go on working."""
        passwords.change_password(**shapes.PasswordChange.read(request), by=get_actor(request))
        return Response(status=204)


class EmailView(SignedIn):
    @extend_schema(request=shapes.EmailChange, responses=_DONE)
    def post(self, request: Request) -> Response:
        """Changes or removes your email address."""
        passwords.change_email(**shapes.EmailChange.read(request), by=get_actor(request))
        return Response(status=204)


class ClaimView(SignedIn):
    @extend_schema(request=shapes.GuestClaim, responses=_DONE)
    def post(self, request: Request) -> Response:
        """Adds the history of the guest whose link you hold to your login."""
        merging.claim_by_link(**shapes.GuestClaim.read(request), by=get_actor(request))
        return Response(status=204)


class ExportView(SignedIn):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, player_id: int) -> Response:
        """All that the hall holds about you. An administrator may ask about anyone."""
        limit_slow_request(request)
        return Response(privacy.export_player(player_id, by=get_actor(request)))


class DeletionView(SignedIn):
    @extend_schema(request=shapes.AccountDeletion, responses=_DONE)
    def post(self, request: Request) -> Response:
        """Deletes your account. Your results stay, under a number."""
        privacy.delete_own_account(**shapes.AccountDeletion.read(request), by=get_actor(request))
        return Response(status=204)
