"""Creating an event, and its settings, staff and log."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.permissions import Permission
from games.core.game import AnyGame
from games.registry import all_games
from hall.forms import clean_or_refuse, errors_as_messages, errors_on_form, valid_fields
from hall.http import get_page
from hall.revisions import locked_for_edit
from tournaments.forms import buttons
from tournaments.forms.settings import EventForm, StaffForm
from tournaments.models import Event
from tournaments.selectors.events import event_log
from tournaments.selectors.lookups import get_event
from tournaments.services import events
from tournaments.views.decorators import button_view
from tournaments.views.pages import event_page, get_event_as_organiser


def new(request: HttpRequest, game: AnyGame | None = None) -> HttpResponse:
    by = get_actor(request)
    by.require(Permission.CREATE_EVENTS, "make an event")
    if game is None:
        return render(request, "tournaments/choose_game.html", {"games": all_games()})
    form = EventForm(request.POST or None, Event(game=game.key, starts_at=timezone.now()))
    if form.is_valid():
        with errors_on_form(request, form):
            event = events.create_event(by=by, game=game.key, **form.settings())
            return redirect("tournaments:players", event.pk)
    return render(request, "tournaments/new.html", {"game": game, "form": form})


def settings(request: HttpRequest, event_id: int) -> HttpResponse:
    event, by = get_event_as_organiser(request, event_id), get_actor(request)
    adds_staff = request.POST.get("form") == "staff"
    staff_form = StaffForm(request.POST if adds_staff else None, prefix="staff")
    with locked_for_edit(request, event):
        # A ModelForm writes what was typed to its instance, so it gets its own copy of the event.
        form = EventForm(None if adds_staff else request.POST or None, get_event(event_id))
        if form.is_valid():
            with errors_on_form(request, form):
                events.update_event(event_id, by=by, **form.settings(changed_only=True))
                messages.success(request, "The settings are saved.")
                return redirect(request.path)
    if staff_form.is_valid():
        with errors_on_form(request, staff_form):
            events.add_staff(event_id, by=by, **staff_form.cleaned_data)
            return redirect(request.path)
    team = event.staff.select_related("player")
    return event_page(request, event, "settings", form=form, staff_form=staff_form, staff=team)


def log(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    query = valid_fields(buttons.EventQueryForm(request.GET)).get("q", "")
    lines = event_log(event, query, by=get_actor(request))
    page = get_page(request, lines, 100)
    return event_page(request, event, "log", page=page, query=query)


@button_view("event")
def remove_staff(request: HttpRequest, event_id: int, player_id: int) -> None:
    events.remove_staff(event_id, player_id, by=get_actor(request))


@button_view("event")
def open_lists(request: HttpRequest, event_id: int) -> None:
    events.update_event(event_id, by=get_actor(request), lists_open=True)


@button_view("desk")
def first_table(request: HttpRequest, event_id: int) -> None:
    data = clean_or_refuse(buttons.FirstTableForm(request.POST))
    events.update_event(event_id, by=get_actor(request), **data)


@require_POST
def delete(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    with errors_as_messages(request):
        events.delete_event(event_id, by=get_actor(request))
        messages.success(request, f"Deleted {event}.")
        return redirect("tournaments:index")
    return redirect("tournaments:settings", event_id)
