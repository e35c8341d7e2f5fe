"""The API of a player's own account and tokens."""

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.actors import SPECTATOR, Actor, get_actor
from accounts.addresses import client_address
from accounts.api import serializers
from accounts.limits import limit_slow_request
from accounts.models import Token
from accounts.services import logins, merging, passwords, privacy
from accounts.services.tokens import create_token, revoke_token
from hall.api.base import SignedInView, read_input

_NEW_TOKEN = {201: serializers.NewTokenSerializer}
_DONE = {204: None}


def _new_token(label: str, by: Actor) -> Response:
    token, secret = create_token(label, by=by)
    return Response({"id": token.pk, "token": secret}, 201, headers={"Cache-Control": "no-store"})


class SignUpView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(request=serializers.SignUpSerializer, responses=_NEW_TOKEN)
    def post(self, request: Request) -> Response:
        """Makes a login, and gives its first token."""
        data = read_input(serializers.SignUpSerializer, request)
        user = logins.sign_up(**data, by=SPECTATOR, address=client_address(request))
        return _new_token("API sign-up", Actor.of(user.player))


class SignInView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(request=serializers.SignInSerializer, responses=_NEW_TOKEN)
    def post(self, request: Request) -> Response:
        """Gives a new token for a name and password."""
        user = logins.check_login(
            **read_input(serializers.SignInSerializer, request), address=client_address(request)
        )
        return _new_token("API sign-in", Actor.of(user.player))


class TokensView(SignedInView, ListAPIView[Token]):
    """Your tokens, without their secrets."""

    serializer_class = serializers.TokenSerializer
    queryset = Token.objects.none()

    def get_queryset(self) -> QuerySet[Token]:
        return get_actor(self.request).require_login("have API tokens").tokens.order_by("-pk")

    @extend_schema(request=serializers.TokenLabelSerializer, responses=_NEW_TOKEN)
    def post(self, request: Request) -> Response:
        """Makes a token."""
        return _new_token(
            read_input(serializers.TokenLabelSerializer, request)["label"], get_actor(request)
        )


class TokenView(SignedInView):
    @extend_schema(responses=_DONE)
    def delete(self, request: Request, token_id: int) -> Response:
        """Revokes a token."""
        revoke_token(token_id, by=get_actor(request))
        return Response(status=204)


class AccountView(SignedInView):
    @extend_schema(responses=serializers.OwnAccountSerializer)
    def get(self, request: Request) -> Response:
        """Who you are."""
        return Response(serializers.OwnAccountSerializer(get_actor(request).player).data)


class PasswordView(SignedInView):
    @extend_schema(request=serializers.PasswordChangeSerializer, responses=_DONE)
    def post(self, request: Request) -> Response:
        """Changes your password, and signs your browsers out. Tokens go on working."""
        passwords.change_password(
            **read_input(serializers.PasswordChangeSerializer, request), by=get_actor(request)
        )
        return Response(status=204)


class EmailView(SignedInView):
    @extend_schema(request=serializers.EmailChangeSerializer, responses=_DONE)
    def post(self, request: Request) -> Response:
        """Changes or removes your email address."""
        passwords.change_email(
            **read_input(serializers.EmailChangeSerializer, request), by=get_actor(request)
        )
        return Response(status=204)


class GuestClaimView(SignedInView):
    @extend_schema(request=serializers.GuestClaimSerializer, responses=_DONE)
    def post(self, request: Request) -> Response:
        """Adds the history of the guest whose link you hold to your login."""
        merging.claim_by_link(
            **read_input(serializers.GuestClaimSerializer, request), by=get_actor(request)
        )
        return Response(status=204)


class ExportView(SignedInView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, player_id: int) -> Response:
        """All that the hall holds about you. An administrator may ask about anyone."""
        limit_slow_request(request)
        return Response(privacy.export_player(player_id, by=get_actor(request)))


class DeletionView(SignedInView):
    @extend_schema(request=serializers.AccountDeletionSerializer, responses=_DONE)
    def post(self, request: Request) -> Response:
        """Deletes your account. Your results stay, under a number."""
        privacy.delete_own_account(
            **read_input(serializers.AccountDeletionSerializer, request), by=get_actor(request)
        )
        return Response(status=204)
