"""Creating a series, and its settings, its events and its final."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.permissions import Permission
from hall.forms import errors_on_form, valid_fields
from hall.revisions import locked_for_edit
from series.access import require_series_organiser
from series.forms import AddEventForm, FinalForm, SeriesForm, SeriesQueryForm
from series.models import Series
from series.selectors.regulars import qualifiers_of, without_overlaps
from series.selectors.series import events_of, events_to_add, get_series, latest_event
from series.services import finals
from series.services import series as services
from series.views.public import series_page
from tournaments.models import Event

FINAL_SIZES = (2, 4, 8, 16)


def new(request: HttpRequest) -> HttpResponse:
    by = get_actor(request)
    by.require(Permission.CREATE_EVENTS, "make a series")
    form = SeriesForm(request.POST or None)
    if form.is_valid():
        with errors_on_form(request, form):
            series = services.create_series(by=by, **form.cleaned_data)
            return redirect("series:settings", series.pk)
    return render(request, "series/new.html", {"form": form})


def settings(request: HttpRequest, series_id: int) -> HttpResponse:
    series, by = _get_series_as_organiser(request, series_id), get_actor(request)
    adds = request.POST.get("form") == "event"
    adding = AddEventForm(request.POST if adds else None, events_to_add(by))
    if adding.is_valid():
        with errors_on_form(request, adding):
            event, final = adding.cleaned_data["event"], adding.cleaned_data["final"]
            services.add_event(series, event.pk, by=by, final=final)
            messages.success(request, f"Added {event}.")
            return redirect(request.path)
    with locked_for_edit(request, series):
        # A ModelForm writes what was typed to its instance, so it gets its own copy of the series.
        form = SeriesForm(None if adds else request.POST or None, instance=get_series(series_id))
        if form.is_valid():
            with errors_on_form(request, form):
                services.update_series(series_id, by=by, **form.cleaned_data)
                messages.success(request, "The settings are saved.")
                return redirect(series)
    return series_page(
        request, series, "settings", form=form, adding=adding, events=events_of(series)
    )


@require_POST
def remove_event(request: HttpRequest, series_id: int, event_id: int) -> HttpResponse:
    series, by = get_series(series_id), get_actor(request)
    services.remove_event(series, event_id, by=by)
    messages.success(request, "The event is no longer in the series.")
    return redirect("series:events", series_id)


@require_POST
def delete(request: HttpRequest, series_id: int) -> HttpResponse:
    series = get_series(series_id)
    services.delete_series(series_id, by=get_actor(request))
    messages.success(request, f"Deleted {series}. Its events are kept.")
    return redirect("series:index")


def final(request: HttpRequest, series_id: int) -> HttpResponse:
    series = _get_series_as_organiser(request, series_id)
    source = latest_event(series)
    ranked = qualifiers_of(series, source.team_size) if source else []
    if source is None or len(able := without_overlaps(ranked)) < 2:
        return series_page(request, series, "final")
    sizes = [size for size in FINAL_SIZES if size <= len(able)]
    top = valid_fields(SeriesQueryForm(request.GET)).get("top") or sizes[:3][-1]
    initial = finals.usual_final(series, source)
    form = FinalForm(request.POST or None, ranked, able[:top], initial=initial)
    if form.is_valid():
        with errors_on_form(request, form):
            event = finals.create_final(series, by=get_actor(request), **form.cleaned_data)
            messages.success(request, "The finalists are entered, and seeded by the table.")
            return redirect("tournaments:players", event.pk)
    is_tied = len(able) > top and able[top].rank == able[top - 1].rank
    unfinished = events_of(series).exclude(status=Event.Status.FINISHED).reverse()
    return series_page(
        request,
        series,
        "final",
        form=form,
        sizes=sizes,
        top=top,
        level=[each.name for each in able if is_tied and each.rank == able[top].rank],
        unfinished=unfinished,
    )


def _get_series_as_organiser(request: HttpRequest, series_id: int) -> Series:
    series = get_series(series_id)
    require_series_organiser(get_actor(request), series, "open this page")
    return series
