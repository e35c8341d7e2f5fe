"""The casters' page. Its address is its only key."""

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe
from msgspec import to_builtins

from accounts.actors import get_actor
from broadcast.access import refuse_entrant
from broadcast.selectors.casting import cast_version, delayed_game
from broadcast.selectors.links import get_link
from hall.polling import is_poll, live

#: They keep the address out of other sites' logs, and out of search engines.
SECRET_HEADERS = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex, nofollow"}


@live(cast_version)
@require_safe
def page(request: HttpRequest, secret: str) -> HttpResponse:
    link = get_link(secret)
    refuse_entrant(get_actor(request), link.event)
    shown = delayed_game(link)
    news = shown and {"game": shown.game.pk, "move": shown.move, "moves": to_builtins(shown.cues)}
    context = {"link": link, "event": link.event, "shown": shown, "news": news}
    template = "broadcast/_cast.html" if is_poll(request) else "broadcast/cast.html"
    return TemplateResponse(request, template, context, headers=SECRET_HEADERS)
