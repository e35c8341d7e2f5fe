"""The staff's list of entries, and the page for managing one entry."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import Actor, get_actor
from accounts.namesakes import NamesakeForm
from files.names import join_names, normalize_name
from hall.forms import errors_on_form
from hall.polling import live
from hall.revisions import locked_for_edit
from tournaments.access import is_judge, reads_hidden_lists
from tournaments.forms.entries import ArrangementForm, NamesForm
from tournaments.forms.judging import PenaltyForm
from tournaments.forms.seeding import SeedingForm
from tournaments.models import Entry, Event, Penalty
from tournaments.selectors.conduct import (
    Suggestion,
    penalties_of,
    read_history,
    suggestions_for,
    why_history_is_hidden,
)
from tournaments.selectors.events import entries_of, entries_with_decks, last_change
from tournaments.selectors.fees import fee_totals
from tournaments.selectors.field import uneven_sides
from tournaments.selectors.lookups import get_entry
from tournaments.selectors.rounds import current_round, latecomers_to_seat
from tournaments.selectors.versions import version_beyond_results
from tournaments.services import arrangements, conduct, entries, fees, pasting, seeding
from tournaments.views.decorators import button_view
from tournaments.views.pages import event_page, get_event_as_organiser, get_event_as_staff

_ORDER = list(Entry.Status.values)


@live(version_beyond_results)
def players(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event_as_staff(request, event_id)
    form = NamesForm(request.POST or None, event)
    if form.is_valid():
        with errors_on_form(request, form):
            if response := _paste(request, event, form):
                return response
    rows = sorted(entries_with_decks(event).prefetch_related("penalties"), key=_listing_order)
    return event_page(
        request,
        event,
        "players",
        form=form,
        entries=rows,
        round=(round := current_round(event)),
        latecomers=latecomers_to_seat(round) if round else [],
        seen=last_change(event),
        reads_lists=reads_hidden_lists(get_actor(request), event),
        has_lists=any(entry.deck_count for entry in rows),
        active=sum(entry.active for entry in rows),
        present=sum(entry.active and entry.checked_in for entry in rows),
        fees=fee_totals(event, rows),
        uneven_sides=None if event.started_at else uneven_sides(event),
    )


def manage(request: HttpRequest, event_id: int, entry_id: int) -> HttpResponse:
    event = get_event_as_staff(request, event_id)
    by, sent = get_actor(request), request.POST.get("form")
    with locked_for_edit(request, event):
        entry = get_entry(event_id, entry_id)
        byes = ", ".join(map(str, entry.awarded_byes))
        initial = {"awarded_byes": byes, "fixed_table": entry.fixed_table}
        posted = request.POST if sent == "arrangement" else None
        arrangement = ArrangementForm(posted, initial=initial)
        if arrangement.is_valid():
            with errors_on_form(request, arrangement):
                arrangements.arrange_entry(entry.pk, by=by, **arrangement.cleaned_data)
                messages.success(request, "Saved. It applies when a round is next paired.")
                return redirect(request.path)
    suggestions = suggestions_for(entry)
    penalty = PenaltyForm(request.POST if sent == "penalty" else None, suggestions)
    if penalty.is_valid():
        with errors_on_form(request, penalty):
            conduct.penalise(entry.pk, by=by, **penalty.cleaned_data)
            return redirect(request.path)
    return event_page(
        request,
        event,
        "manage",
        entry=entry,
        arrangement=arrangement,
        penalty=penalty,
        removable=not entries.has_played(entry),
        **_conduct(entry, suggestions, by) if is_judge(by, event) else {},
    )


def _conduct(entry: Entry, suggestions: list[Suggestion], by: Actor) -> dict[str, object]:
    given = list(penalties_of(entry.event).filter(entry=entry))
    return {
        "penalties": given,
        "warnings": sum(each.kind == Penalty.Kind.WARNING for each in given),
        "suggestions": suggestions,
        "history": read_history(entry, by=by),
        "history_hidden": why_history_is_hidden(by, entry),
    }


def seeds(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event_as_organiser(request, event_id)
    with locked_for_edit(request, event):
        rows = sorted(entries_of(event), key=_listing_order)
        form = SeedingForm(request.POST if request.method == "POST" else None, rows)
        if form.is_valid():
            with errors_on_form(request, form):
                seeding.seed_entries(event_id, form.cleaned_data["names"], by=get_actor(request))
                messages.success(request, "The seeds are saved.")
                return redirect(request.path)
    unseeded = [entry for entry in rows if entry.active and not entry.starting_seed]
    return event_page(request, event, "seeds", form=form, unseeded=unseeded)


@button_view("players")
def check_in_everyone(request: HttpRequest, event_id: int) -> None:
    entries.check_in_everyone(event_id, by=get_actor(request))


@button_view("players")
def mark_paid(request: HttpRequest, event_id: int, entry_id: int) -> None:
    paid = "unpaid" not in request.POST
    fees.mark_paid(get_entry(event_id, entry_id).pk, by=get_actor(request), paid=paid)


@button_view("players")
def remove(request: HttpRequest, event_id: int, entry_id: int) -> str:
    entry = get_entry(event_id, entry_id)
    entries.remove_entry(entry.pk, by=get_actor(request))
    return f"Removed {entry}."


@button_view("players")
def revoke(request: HttpRequest, event_id: int, entry_id: int, penalty_id: int) -> str:
    conduct.revoke_penalty(get_entry(event_id, entry_id).pk, penalty_id, by=get_actor(request))
    return "Revoked. A result that it caused stays until you correct it."


def _paste(request: HttpRequest, event: Event, form: NamesForm) -> HttpResponse | None:
    """Enter a plain list of new names at once, and show any other first."""
    text, columns, by = form.cleaned_data["names"], form.cleaned_data["columns"], get_actor(request)
    listed = pasting.read_paste(event, text, columns, by=by)
    questions = NamesakeForm(
        {} if form.cleaned_data["again"] else request.POST,
        listed.names,
        entered=set(event.members.values_list("player", flat=True)),
        confirm=form.cleaned_data["again"] or not listed.is_plain,
        may_repeat=event.team_size == 1,
    )
    if questions.is_valid():
        with errors_on_form(request, questions if questions.fields else form):
            answers, repeats = questions.answers, questions.repeats
            pasted = pasting.enter_names(
                event.pk, text, columns=columns, answers=answers, repeats=repeats, by=by
            )
            _announce(request, pasted)
            return redirect("tournaments:players", event.pk)
    if not questions.fields:
        return None
    return event_page(request, event, "paste", form=form, questions=questions, listed=listed)


def _announce(request: HttpRequest, pasted: pasting.PasteResult) -> None:
    waiting = sum(not entry.active for entry in pasted.entered)
    if pasted.entered:
        queue = f", {waiting} of them on the waiting list" if waiting else ""
        messages.success(request, f"Entered {len(pasted.entered)}{queue}.")
    if pasted.skipped:
        messages.warning(request, f"In the event already: {join_names(pasted.skipped)}.")
    for note in pasted.notes:
        messages.warning(request, note)


def _listing_order(entry: Entry) -> tuple[int, float, str]:
    queued = entry.entered_at.timestamp() if entry.status == Entry.Status.WAITING else 0
    return _ORDER.index(entry.status), queued, normalize_name(entry.name)
