"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.actors import get_actor
from games.registry import all_games
from matches.selectors import latest_replays, unfinished_matches
from tournaments.models import Event
from tournaments.selectors.events import events_with_size

MAX_LISTED = 6


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = get_actor(request).player
    entered = set(player.memberships.values_list("event", flat=True)) if player else set()
    unfinished = (Event.Status.OPEN, Event.Status.RUNNING)
    ahead = events_with_size().filter(status__in=unfinished).order_by("-status", "starts_at")
    context = {
        "games": all_games(),
        "entered": entered,
        "events": [*ahead.filter(pk__in=entered), *ahead.exclude(pk__in=entered)[:MAX_LISTED]],
        "unfinished": unfinished_matches(player)[:MAX_LISTED] if player else (),
        "replays": latest_replays(MAX_LISTED),
    }
    return render(request, "hall/home.html", context)
