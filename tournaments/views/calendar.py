"""The calendar: a month's page, a feed, and one event's file. All are public."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts.addresses import public_url
from backups.identity import hall_key
from games.registry import all_games
from hall.forms import clean_or_refuse, valid_fields
from hall.http import file_response
from tournaments.forms.calendar import CalendarForm
from tournaments.selectors.calendar import MAX_IN_MONTH, feed_events, month_of
from tournaments.selectors.events import events_with_size
from tournaments.sharing.calendar_file import MEDIA_TYPE, write_calendar


@require_safe
def calendar(request: HttpRequest) -> HttpResponse:
    asked = valid_fields(CalendarForm(request.GET))
    month, game = month_of(asked.get("month")), asked.get("game", "")
    events = list(month.events(game)[:MAX_IN_MONTH])
    feed = reverse("tournaments:feed", query={"game": game} if game else None)
    context = {
        "month": month,
        "events": events,
        "is_cut_short": len(events) == MAX_IN_MONTH,
        "days": month.days(events),
        "today": timezone.localdate(),
        "games": all_games(),
        "chosen": game,
        "feed": feed,
        "feed_url": public_url(request, feed),
    }
    return render(request, "tournaments/calendar.html", context)


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    return feed_response(request, clean_or_refuse(CalendarForm(request.GET))["game"])


@require_safe
def event_file(request: HttpRequest, event_id: int) -> HttpResponse:
    return event_response(request, event_id)


def feed_response(request: HttpRequest, game: str) -> HttpResponse:
    content = write_calendar(feed_events(game), hall_key(), _origin(request), feed_of=game)
    return file_response(content, f"{game or 'events'}.ics", MEDIA_TYPE, inline=True)


def event_response(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(events_with_size(), pk=event_id)
    content = write_calendar([event], hall_key(), _origin(request), feed_of=None)
    return file_response(content, f"{slugify(event.name) or 'event'}.ics", MEDIA_TYPE)


def _origin(request: HttpRequest) -> str:
    return public_url(request, "/").removesuffix("/")
