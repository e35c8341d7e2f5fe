"""Authenticates a counter's token, which belongs to no login and opens no other route."""

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from firmware_bridge.models import Counter
from firmware_bridge.selectors import counter_for_token


class CounterAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Counter]:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        counter = (
            counter_for_token(token.strip()) if scheme.lower() in ("bearer", "token") else None
        )
        if counter is None:
            raise exceptions.AuthenticationFailed(
                "This is not a counter's token, or its counter has been unpaired. "
                "Get a new code at the table."
            )
        return AnonymousUser(), counter

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CounterScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = CounterAuthentication
    name = "counterToken"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
