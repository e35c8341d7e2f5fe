"""What the event pages share: finding things, drawing a page that polls, and buttons."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from files.numbers import parse_integer
from hall.forms import errors_as_messages
from hall.http import redirect_to_next, wants_json
from hall.polling import not_modified, public_version
from tournaments.access import duty_of, require_organiser, require_staff
from tournaments.models import Entry, Event, Pairing, Round, StaffMember
from tournaments.selectors.events import entry_version, event_version, throttled_event_version
from tournaments.selectors.rounds import with_table_details

View = Callable[..., HttpResponse]


def get_event(event_id: int) -> Event:
    return get_object_or_404(Event, pk=event_id)


def get_event_for_staff(request: HttpRequest, event_id: int) -> Event:
    event = get_event(event_id)
    require_staff(get_actor(request), event, "open this page")
    return event


def get_event_for_organiser(request: HttpRequest, event_id: int) -> Event:
    event = get_event(event_id)
    require_organiser(get_actor(request), event, "open this page")
    return event


def get_entry(event_id: int, entry_id: int) -> Entry:
    entries = Entry.objects.select_related("event").prefetch_related("members")
    return get_object_or_404(entries, event=event_id, pk=entry_id)


def get_round(event_id: int, number: int) -> Round:
    return get_object_or_404(get_event(event_id).rounds, number=number)


def get_pairing(event_id: int, pairing_id: int) -> Pairing:
    return get_object_or_404(
        with_table_details(Pairing.objects.all()), round__event=event_id, pk=pairing_id
    )


def number_in(text: str) -> int:
    number = parse_integer(text)
    if number is None:
        raise ValidationError(f'"{text[:20]}" is not a whole number.')
    return number


def live_page(view: View) -> View:
    """For a page that polls itself. With an `entry_id` it follows that entry alone."""

    def version(event_id: int, entry_id: int | None = None, **_: object) -> int:
        return entry_version(event_id, entry_id) if entry_id else event_version(event_id)

    return _polling(view, version)


def throttled_live_page(view: View) -> View:
    """As `live_page`, for a list of the whole field. Opened, it is exact; its polls may lag."""

    def version(event_id: int, opening: bool = False, **_: object) -> int:
        return throttled_event_version(event_id, renew=opening)

    drawing = Lock()

    @wraps(view)
    def one_at_a_time(request: HttpRequest, event_id: int, **ids: Any) -> HttpResponse:
        """Polls that come while it is being drawn would each draw it too, so they ask again."""
        if not vars(request)["_live"]["polled"]:
            return view(request, event_id, **ids)
        if not drawing.acquire(blocking=False):
            return HttpResponse(status=204)
        try:
            return view(request, event_id, **ids)
        finally:
            drawing.release()

    return _polling(one_at_a_time, version)


def _polling(view: View, version_now: Callable[..., int]) -> View:
    """The version is read before the page's data, so a change in between is fetched again."""

    @public_version(version_now)
    @wraps(view)
    def polled(request: HttpRequest, event_id: int, **ids: Any) -> HttpResponse:
        version = version_now(event_id, opening="v" not in request.GET, **ids)
        if answer := not_modified(request, version):
            return answer
        query = request.GET.copy()
        vars(request)["_live"] = {"version": version, "polled": bool(query.pop("v", None))}
        vars(request)["GET"] = query
        response = view(request, event_id, **ids)
        # A page from the browser's cache would show a clock that stood still meanwhile.
        add_never_cache_headers(response)
        return response

    return polled


def render_event_page(
    request: HttpRequest, event: Event, name: str, **context: Any
) -> HttpResponse:
    """The page, or for a poll only its block `live_page`."""
    actor, polling = get_actor(request), vars(request).get("_live", {})
    duty = duty_of(actor, event)
    own = event.members.filter(player=actor.player).first() if actor.player else None
    shared = {
        "event": event,
        "layout": "tournaments/_live.html" if polling.get("polled") else "tournaments/base.html",
        "is_staff": duty is not None,
        "is_organiser": duty == StaffMember.Duty.ORGANISER,
        "own_id": own.entry_id if own else None,
    }
    return render(request, f"tournaments/{name}.html", {**shared, **polling, **context})


def button_view(home: str) -> Callable[[Callable[..., str | None]], View]:
    """Makes a view of a function that makes one change, and may say what it did.

    The browser goes back to the form's `next`, or else to the event's page `home`, with any
    refusal on top. The unsent queue, which asks for JSON, gets `detail` and a status.
    """

    def decorate(change: Callable[..., str | None]) -> View:
        @require_POST
        @wraps(change)
        def view(request: HttpRequest, event_id: int, **ids: Any) -> HttpResponse:
            with errors_as_messages(request):
                detail = change(request, event_id, **ids)
                if wants_json(request):
                    return JsonResponse({"detail": detail})
                if detail:
                    messages.success(request, detail)
            return redirect_to_next(request, f"tournaments:{home}", event_id)

        return view

    return decorate
