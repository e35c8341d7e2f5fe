"""The guided first game, and hints."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actors import get_actor
from games.core.game import AnyGame
from hall.forms import errors_as_messages
from matches.selectors import get_match
from realms.services.hints import ask_for_hint
from realms.services.lessons import start_lesson
from realms.views.lobby import facing_a_bot


@require_POST
def learn(request: HttpRequest, game: AnyGame) -> HttpResponse:
    with errors_as_messages(request):
        with facing_a_bot(request) as by:
            match = start_lesson(game, by=by)
        return redirect("matches:table", match.pk)
    return redirect("game", game)


@never_cache
@require_safe
def hint(request: HttpRequest, pk: int) -> HttpResponse:
    return JsonResponse(vars(ask_for_hint(get_match(pk), by=get_actor(request))))
