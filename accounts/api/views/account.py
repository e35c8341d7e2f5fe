"""The API of a player's own account and tokens."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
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
from accounts.models import Player, Token
from accounts.services import logins, merging, passwords, privacy
from accounts.services.tokens import create_token, revoke_token
from hall.api.base import Input, SignedInView, endpoint


def _new_token(label: str, by: Actor, **limits: Any) -> Response:
    token, secret = create_token(label, by=by, **limits)
    return Response({"id": token.pk, "token": secret}, 201, headers={"Cache-Control": "no-store"})


class SignUpView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @endpoint(serializers.SignUpSerializer, returns=serializers.NewTokenSerializer, status=201)
    def post(self, request: Request, data: Input) -> Response:
        """Create a login, and get its first token."""
        user = logins.sign_up(**data, by=SPECTATOR, address=client_address(request))
        return _new_token("API sign-up", Actor.of(user.player))


class SignInView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @endpoint(serializers.SignInSerializer, returns=serializers.NewTokenSerializer, status=201)
    def post(self, request: Request, data: Input) -> Response:
        """Get a new token for a name and password."""
        user = logins.check_login(**data, address=client_address(request))
        return _new_token("API sign-in", Actor.of(user.player))


class TokensView(SignedInView, ListAPIView[Token]):
    """List your tokens, without their secrets."""

    serializer_class = serializers.TokenSerializer
    queryset = Token.objects.none()

    def get_queryset(self) -> QuerySet[Token]:
        return get_actor(self.request).require_login("have API tokens").tokens.order_by("-pk")

    @endpoint(serializers.TokenLabelSerializer, returns=serializers.NewTokenSerializer, status=201)
    def post(self, request: Request, data: Input) -> Response:
        """Create a token. It can be read-only, be held to one event, and expire."""
        return _new_token(
            data["label"],
            get_actor(request),
            read_only=data["read_only"],
            event_id=data["event"] and data["event"].pk,
            lifetime=data["expires_at"] and data["expires_at"] - timezone.now(),
        )


class TokenView(SignedInView):
    @endpoint()
    def delete(self, request: Request, token_id: int) -> None:
        """Revoke a token."""
        revoke_token(token_id, by=get_actor(request))


class AccountView(SignedInView):
    @endpoint(returns=serializers.OwnAccountSerializer)
    def get(self, request: Request) -> Player | None:
        """Get your own account."""
        return get_actor(request).player


class PasswordView(SignedInView):
    @endpoint(serializers.PasswordChangeSerializer)
    def post(self, request: Request, data: Input) -> None:
        """Change your password, and end your sessions and tokens, including this one."""
        passwords.change_password(**data, by=get_actor(request))


class EmailView(SignedInView):
    @endpoint(serializers.EmailChangeSerializer)
    def post(self, request: Request, data: Input) -> None:
        """Change or remove your email address."""
        passwords.change_email(**data, by=get_actor(request))


class GuestClaimView(SignedInView):
    @endpoint(serializers.GuestClaimSerializer)
    def post(self, request: Request, data: Input) -> None:
        """Add the history of the guest whose link you hold to your login."""
        merging.claim_by_link(**data, by=get_actor(request))


class ExportView(SignedInView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, player_id: int) -> Response:
        """Export all that the hall holds about you. An administrator may ask about anyone."""
        limit_slow_request(request)
        return Response(privacy.export_player(player_id, by=get_actor(request)))


class DeletionView(SignedInView):
    @endpoint(serializers.AccountDeletionSerializer)
    def post(self, request: Request, data: Input) -> None:
        """Delete your account. Your results stay, under a number."""
        privacy.delete_own_account(**data, by=get_actor(request))
