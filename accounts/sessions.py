"""Signs a browser in, with a login or as a guest."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from secrets import randbelow

from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts.actors import GUEST_SESSION_KEY, Actor, get_actor
from accounts.addresses import client_address
from accounts.models import User
from accounts.secrets import digest
from accounts.selectors import first_unused_name
from accounts.services.guests import create_guest


def sign_in(request: HttpRequest, user: User) -> None:
    request.session.pop(GUEST_SESSION_KEY, None)
    auth.login(request, user)


def sign_in_guest(request: HttpRequest, secret: str) -> None:
    """Sign the browser in as a guest, until the link with this secret is revoked."""
    auth.logout(request)
    request.session[GUEST_SESSION_KEY] = digest(secret)
    rotate_token(request)


@contextmanager
def actor_or_new_guest(request: HttpRequest, name: str | None = None) -> Iterator[Actor]:
    """Yield the actor. A visitor becomes a guest and is signed in, unless the block fails."""
    if (actor := get_actor(request)).player:
        yield actor
        return
    made_up = (f"Newcomer {1000 + randbelow(9000 * n)}" for n in count(1))
    with transaction.atomic():
        guest = create_guest(name or first_unused_name(made_up), address=client_address(request))
        yield Actor.of(guest.player)
    sign_in_guest(request, guest.secret)
