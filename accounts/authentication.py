from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from accounts.models import Token, User
from accounts.secrets import digest


class TokenAuthentication(authentication.BaseAuthentication):
    """Accepts `Authorization: Bearer TOKEN` and `Authorization: Token TOKEN`."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        tokens = Token.objects.select_related("user__player").filter(user__is_active=True)
        token = tokens.filter(digest=digest(secret.strip())).first()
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
