from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.models import Token
from accounts.secrets import digest
from accounts.token_routes import admits_token
from hall.api.defaults import WHY_FORBIDDEN


def read_token(request: Request) -> str | None:
    """Return the secret in `Authorization: Bearer TOKEN` or `Authorization: Token TOKEN`."""
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() in ("bearer", "token") else None


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        if (secret := read_token(request)) is None:
            return None
        tokens = Token.objects.select_related("user__player").filter(user__is_active=True)
        token = tokens.filter(digest=digest(secret)).first()
        if token is None:
            raise exceptions.AuthenticationFailed("This token is unknown, or has been revoked.")
        if token.has_expired:
            raise exceptions.AuthenticationFailed("This token has expired. Make a new one.")
        if admits_token(token, request):
            return token.user, token
        request.META[WHY_FORBIDDEN] = _beyond_limits(token, request)
        return AnonymousUser(), token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def _beyond_limits(token: Token, request: Request) -> str:
    if token.read_only and request.method not in SAFE_METHODS:
        return "This token is read-only."
    if token.event_id:
        return f"This token is held to event {token.event_id}, and cannot do this."
    return "This needs a token with no limits."


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
