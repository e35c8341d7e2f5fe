"""Running an event again, and entering its regulars."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import get_actor
from accounts.permissions import Permission
from hall.forms import errors_on_form, valid_fields
from series.forms import RegularsForm, RunAgainForm, SeriesQueryForm
from series.names import without_number
from series.selectors.next_event import next_time
from series.selectors.regulars import regulars_for
from series.selectors.series import part_of
from series.services import repeating
from tournaments.views.pages import event_page, get_event_as_organiser

USUAL_WEEKS = 4


def again(request: HttpRequest, event_id: int) -> HttpResponse:
    event, by = get_event_as_organiser(request, event_id), get_actor(request)
    by.require(Permission.CREATE_EVENTS, "make an event")
    weekly, part = valid_fields(SeriesQueryForm(request.GET))["weekly"], part_of(event)
    name, starts_at = next_time(event)
    suggested = without_number(event.name) if weekly else ""
    initial = {
        "name": name,
        "starts_at": starts_at,
        "weeks": USUAL_WEEKS if weekly else 1,
        "series": part.series.name if part else suggested,
    }
    form = RunAgainForm(request.POST or None, regulars_for(event, again=True), initial=initial)
    if form.is_valid():
        with errors_on_form(request, form):
            first, *more = repeating.run_again(event_id, by=by, **form.cleaned_data)
            weeks = f", and {len(more)} more in the weeks after it" if more else ""
            messages.success(request, f"Made {first}{weeks}.")
            return redirect("tournaments:players", first.pk)
    return event_page(request, event, "again", form=form, weekly=weekly, part=part)


def regulars(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event_as_organiser(request, event_id)
    form = RegularsForm(request.POST or None, regulars_for(event))
    if form.is_valid():
        with errors_on_form(request, form):
            teams = form.cleaned_data["regulars"]
            entered = repeating.enter_regulars(event_id, teams, by=get_actor(request))
            waiting = sum(not entry.active for entry in entered)
            queue = f", {waiting} of them on the waiting list" if waiting else ""
            messages.success(request, f"Entered {len(entered)}{queue}.")
            return redirect("tournaments:players", event_id)
    return event_page(request, event, "regulars", form=form)
