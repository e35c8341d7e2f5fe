from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.addresses import public_url
from tournaments.selectors.lookups import get_event
from tournaments.sharing.discord_text import discord_text
from tournaments.sharing.downloads import shared_file
from tournaments.sharing.results import shared_results
from tournaments.views.pages import event_page


@require_safe
def share(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    results = shared_results(event)
    link = public_url(request, event.get_absolute_url())
    text = discord_text(results)
    return event_page(request, event, "sharing/share", results=results, text=text, link=link)


@require_safe
def file(request: HttpRequest, event_id: int, name: str) -> HttpResponse:
    return shared_file(request, event_id, name)
