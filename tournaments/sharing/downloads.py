"""Answers the pages' and the API's requests for an event's files alike."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import slugify

from accounts.limits import limit_slow_request
from hall.http import file_response
from tournaments.selectors.lookups import get_event
from tournaments.sharing.picture import preview_picture, standings_picture
from tournaments.sharing.results import shared_results
from tournaments.sharing.web_page import web_page

#: What writes each file, and its media type.
SHARED_FILES = {
    "standings.png": (standings_picture, "image/png"),
    "preview.png": (preview_picture, "image/png"),
    "event.html": (web_page, "text/html; charset=utf-8"),
}


def shared_file(request: HttpRequest, event_id: int, name: str) -> HttpResponse:
    if name not in SHARED_FILES:
        raise Http404(f"An event is shared as {', '.join(SHARED_FILES)}.")
    event, (write, media_type) = get_event(event_id), SHARED_FILES[name]
    limit_slow_request(request)
    filename = f"{slugify(event.name) or 'event'}.{name.partition('.')[2]}"
    is_picture = media_type.startswith("image/")
    return file_response(write(shared_results(event)), filename, media_type, inline=is_picture)
