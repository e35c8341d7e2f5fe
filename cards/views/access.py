"""Who may open the pages that change cards. The services check again."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict

from accounts.actors import get_actor
from accounts.permissions import Permission

P = ParamSpec("P")
R = TypeVar("R", bound=HttpRequest)


def for_editors(
    view: Callable[Concatenate[R, P], HttpResponse],
) -> Callable[Concatenate[R, P], HttpResponse]:
    @wraps(view)
    def guarded(request: R, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        actor = get_actor(request)
        if actor.player is None:
            return redirect_to_login(request.get_full_path())
        actor.require(Permission.EDIT_CARDS, "change cards")
        return view(request, *args, **kwargs)

    return guarded


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None
