"""Decorators for views. Unlike Django's own, they know about guests."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.actors import get_actor
from accounts.permissions import Permission

P = ParamSpec("P")
R = TypeVar("R", bound=HttpRequest)
View = Callable[Concatenate[R, P], HttpResponse]


def player_required(view: View[R, P]) -> View[R, P]:
    """Send anyone who is neither a guest nor signed in to the sign-in page."""

    @wraps(view)
    def guarded(request: R, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if get_actor(request).player:
            return view(request, *args, **kwargs)
        # The browser would come back with a GET, which a button's address does not answer.
        is_page = request.method in ("GET", "HEAD")
        return redirect_to_login(request.get_full_path() if is_page else reverse("home"))

    return guarded


def permission_required(permission: Permission, to: str) -> Callable[[View[R, P]], View[R, P]]:
    """Like `player_required`, and also refuse a player who lacks the permission."""

    def decorate(view: View[R, P]) -> View[R, P]:
        @wraps(view)
        def guarded(request: R, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
            get_actor(request).require(permission, to)
            return view(request, *args, **kwargs)

        return player_required(guarded)

    return decorate
