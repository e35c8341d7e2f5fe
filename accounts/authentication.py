from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from accounts.models import Token
from accounts.secrets import digest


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
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
