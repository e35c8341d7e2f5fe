"""The page that a judge keeps open, with the calls and the announcement, and the penalties tab."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import get_actor
from hall.forms import clean_or_refuse, errors_on_form, valid_fields
from hall.http import get_page
from hall.polling import live
from tournaments.access import reads_hidden_lists
from tournaments.forms.judging import AnnouncementForm, ClaimForm, TableNumberForm
from tournaments.selectors.calls import open_calls
from tournaments.selectors.conduct import penalties_of
from tournaments.selectors.deck_checks import checks_of
from tournaments.selectors.lookups import get_event, get_pairing
from tournaments.selectors.rounds import current_round
from tournaments.selectors.versions import version_beyond_results
from tournaments.services import announcements, calls
from tournaments.views.decorators import button_view
from tournaments.views.pages import event_page, get_event_as_judge, get_event_as_staff

#: How many deck checks the judges' page shows, besides a link to them all.
LATEST_CHECKS = 8


@live(version_beyond_results)
def floor(request: HttpRequest, event_id: int) -> HttpResponse:
    event, by = get_event_as_staff(request, event_id), get_actor(request)
    form = AnnouncementForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with errors_on_form(request, form):
            announcements.announce(event_id, by=by, **form.cleaned_data)
            return redirect(request.path)
    reads_lists = event.has_decks and reads_hidden_lists(by, event)
    return event_page(
        request,
        event,
        "judging/floor",
        form=form,
        round=current_round(event),
        # The judge's own come first, and those that another judge has last.
        calls=sorted(
            open_calls(event), key=lambda c: (c.claimed_by != by.player, bool(c.claimed_by))
        ),
        reads_lists=reads_lists,
        checks=checks_of(event)[:LATEST_CHECKS] if reads_lists else (),
    )


def find_table(request: HttpRequest, event_id: int) -> HttpResponse:
    """Lead a judge to the page of the table that they stand at, by its number."""
    round = current_round(get_event_as_staff(request, event_id))
    number = valid_fields(TableNumberForm(request.GET)).get("table")
    if round and number and (pairing := round.pairings.filter(table=number).first()):
        return redirect(pairing)
    messages.error(request, "This round has no table of that number.")
    return redirect("tournaments:judging", event_id)


def penalties(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event_as_judge(request, event_id)
    page = get_page(request, penalties_of(event).reverse(), 500)
    return event_page(request, event, "judging/penalties", page=page)


@button_view("judging")
def claim(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    data = clean_or_refuse(ClaimForm(request.POST))
    calls.claim_call(get_pairing(event_id, pairing_id).pk, by=get_actor(request), **data)


@button_view("judging")
def hand_back(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    calls.hand_back_call(get_pairing(event_id, pairing_id).pk, by=get_actor(request))


@button_view("judging")
def take_down(request: HttpRequest, event_id: int) -> None:
    announcements.take_down_announcement(get_event(event_id).pk, by=get_actor(request))
