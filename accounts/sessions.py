"""Signs a browser in, with a login or as a guest."""

from django.contrib import auth
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts.actors import GUEST_SESSION_KEY
from accounts.models import User
from accounts.secrets import digest


def sign_in(request: HttpRequest, user: User) -> None:
    request.session.pop(GUEST_SESSION_KEY, None)
    auth.login(request, user)


def sign_in_guest(request: HttpRequest, secret: str) -> None:
    """Sign the browser in as a guest, until the link with this secret is revoked."""
    auth.logout(request)
    request.session[GUEST_SESSION_KEY] = digest(secret)
    rotate_token(request)
