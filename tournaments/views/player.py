"""Joining an event, and the seat page that a player keeps open."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts.actors import get_actor
from accounts.namesakes import ask_about_companions
from accounts.sessions import actor_or_new_guest
from files.names import normalize_name
from hall.forms import errors_on_form
from hall.polling import is_poll, live
from tournaments.access import duty_of, is_member
from tournaments.forms.entries import JoinForm
from tournaments.models import Entry, MergedEntry, Penalty
from tournaments.prizes import read_prizes
from tournaments.selectors.calls import open_call_at
from tournaments.selectors.events import own_entry
from tournaments.selectors.listings import final_places
from tournaments.selectors.lookups import get_entry, get_event
from tournaments.selectors.prizes import missed_the_cut, prize_due
from tournaments.selectors.rounds import current_round
from tournaments.selectors.rows import TableRow, entry_rows, rows_played_by
from tournaments.selectors.seat import find_entry, load_decks, penalties_at_seat
from tournaments.selectors.standings import own_standing
from tournaments.selectors.versions import entry_version, entry_versions
from tournaments.services import entries
from tournaments.views.decorators import button_view
from tournaments.views.pages import event_page


def join(request: HttpRequest, event_id: int) -> HttpResponse:
    """Show the entry form and the list of names, or redirect a player who has already entered."""
    event, actor = get_event(event_id), get_actor(request)
    entry = own_entry(actor, event)
    seeks_partner = entry and entry.status == Entry.Status.DROPPED and event.team_size > 1
    if entry and request.method != "POST" and (event.started_at or not seeks_partner):
        return redirect(entry)
    if event.finished:
        return redirect(event)
    data = request.POST if request.method == "POST" else None
    form = JoinForm(data, event, stranger=actor.player is None)
    questions = None
    if form.is_valid():
        name, partners = form.cleaned_data.get("name"), form.values_with_prefix("partner_")
        namesake = form.cleaned_data.get("namesake", False)
        questions = ask_about_companions(request.POST, partners, actor.player)
        if questions.is_valid():
            with errors_on_form(request, form):
                with actor_or_new_guest(request, name, namesake=namesake) as by:
                    entry = entries.join_event(
                        event.pk,
                        by=by,
                        partners=partners,
                        sides=form.chosen,
                        answers=questions.answers,
                    )
                return redirect(entry)
    names = sorted(entry_rows(event).values(), key=lambda entry: normalize_name(entry.name))
    return event_page(request, event, "join", form=form, questions=questions, entries=names)


def me(request: HttpRequest, event_id: int) -> HttpResponse:
    """Redirect a player to their seat, the staff to the desk, and anyone else to the event."""
    event, actor = get_event(event_id), get_actor(request)
    if entry := own_entry(actor, event):
        return redirect(entry)
    return redirect("tournaments:desk", event_id) if duty_of(actor, event) else redirect(event)


@live(entry_version, pushed=entry_versions)
def seat(request: HttpRequest, event_id: int, entry_id: int) -> HttpResponse:
    """Show an entry's seat page. Anyone may open it, but only its players get the buttons."""
    if (entry := find_entry(event_id, entry_id)) is None:
        return _follow_entry(request, event_id, entry_id)
    event, own = entry.event, is_member(get_actor(request), entry)
    round, played = current_round(event), rows_played_by(entry_id)
    is_seated = played and round and played[0].round_id == round.pk and not event.finished
    did_not_advance = entry.status == Entry.Status.NOT_ADVANCED
    table = played[0] if is_seated and not did_not_advance else None
    context: dict[str, object] = {"entry": entry, "own": own, "round": round, "played": played}
    if played and not event.is_knockout:
        context["standing"] = own_standing(entry, played)
    has_prize_to_learn = event.prizes and (entry.out_after or missed_the_cut(entry, round))
    if played and (event.finished or did_not_advance or has_prize_to_learn):
        place = final_places(event).get(entry_id)
        context["placing" if event.finished else "kept"] = place
        context["prize"] = place and prize_due(read_prizes(event.prizes), entry, place.place)
    if entry.status == Entry.Status.WAITING:
        queue = event.entries.filter(status=entry.status).order_by("entered_at", "id")
        context["queue_place"] = 1 + list(queue.values_list("pk", flat=True)).index(entry.pk)
    penalties = penalties_at_seat(entry_id, table.pk if table else 0)
    if own:
        load_decks(entry)
        context["penalties"] = [each for each in penalties if each.entry_id == entry_id]
    if table:
        context |= _at_table(table, entry, penalties)
    return event_page(request, event, "seat", **context)


@button_view("me")
def check_in(request: HttpRequest, event_id: int, entry_id: int) -> None:
    present = "absent" not in request.POST
    entries.check_in(get_entry(event_id, entry_id).pk, by=get_actor(request), present=present)


@button_view("me")
def drop(request: HttpRequest, event_id: int, entry_id: int) -> str:
    entry = entries.drop(get_entry(event_id, entry_id).pk, by=get_actor(request))
    round = current_round(entry.event)
    if entry.seed and round and entry.event.rounds.filter(knockout=True).first() == round:
        return f"{entry} has dropped. For the next in line to play instead, take the round back."
    return f"{entry} has dropped."


@button_view("me")
def admit(request: HttpRequest, event_id: int, entry_id: int) -> None:
    entries.admit(get_entry(event_id, entry_id).pk, by=get_actor(request))


def _follow_entry(request: HttpRequest, event_id: int, entry_id: int) -> HttpResponse:
    """Lead on a phone whose entry was merged, or was removed while it watched."""
    if merged := MergedEntry.objects.filter(pk=entry_id, into__event=event_id).first():
        address = merged.into.get_absolute_url()
    elif is_poll(request):
        address = reverse("tournaments:me", args=[event_id])
    else:
        raise Http404("There is no such entry.")
    return HttpResponseClientRedirect(address) if is_poll(request) else redirect(address)


def _at_table(table: TableRow, entry: Entry, penalties: list[Penalty]) -> dict[str, object]:
    place, agreeing = next(p for p in table.places if p.entry.pk == entry.pk), table.agreeing
    lost = (p for p in penalties if p.pairing_id == table.pk and p.kind == Penalty.Kind.GAME_LOSS)
    return {
        "pairing": table,
        "place": place,
        "opponents": [other for other in table.places if other is not place],
        "result": table.result,
        "reported_here": place.position in agreeing,
        "awaited": [each for each in table.places if each.position not in agreeing],
        "call": open_call_at(table.pk),
        "losses": list(lost),
    }
