"""Deck checks, and the printed lists."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from hall.forms import errors_as_messages, valid_fields
from hall.http import get_page
from tournaments.access import require_list_reader
from tournaments.forms.buttons import EventQueryForm
from tournaments.forms.judging import DeckCheckForm
from tournaments.selectors.deck_checks import checks_at, checks_of, minutes_owed
from tournaments.selectors.list_sheets import list_sheets, sheets_at
from tournaments.selectors.lookups import get_event, get_pairing
from tournaments.services import deck_checks
from tournaments.views.decorators import button_view
from tournaments.views.pages import event_page


def index(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    require_list_reader(get_actor(request), event, "check decks")
    page = get_page(request, checks_of(event), 200)
    return event_page(request, event, "judging/deck_checks", page=page)


@require_POST
def begin(request: HttpRequest, event_id: int, pairing_id: int | None = None) -> HttpResponse:
    """Begin the check of this table, or of a random one."""
    event, by = get_event(event_id), get_actor(request)
    with errors_as_messages(request):
        if pairing_id is None:
            pairing = deck_checks.check_random_table(event.pk, by=by)
        else:
            pairing = deck_checks.check_table(get_pairing(event_id, pairing_id).pk, by=by)
        return redirect("tournaments:deck_check", event_id, pairing.pk)
    return redirect("tournaments:judging", event_id)


@never_cache
def check(request: HttpRequest, event_id: int, pairing_id: int) -> HttpResponse:
    event, by = get_event(event_id), get_actor(request)
    require_list_reader(by, event, "check decks")
    pairing = get_pairing(event_id, pairing_id)
    checks = list(checks_at(pairing).select_related("entry__event", "judge"))
    sent = request.POST if request.method == "POST" else None
    forms = {c: DeckCheckForm(sent, prefix=str(c.entry_id), initial=vars(c)) for c in checks}
    if sent is not None and all(form.is_valid() for form in forms.values()):
        found = {
            each.entry_id: (form.cleaned_data["outcome"], form.cleaned_data["note"])
            for each, form in forms.items()
        }
        with errors_as_messages(request):
            deck_checks.record_check(pairing.pk, found, by=by)
            messages.success(request, "The deck check is recorded.")
            return redirect(request.path)
    return event_page(
        request,
        event,
        "judging/deck_check",
        pairing=pairing,
        checks=checks,
        parts=[(each, form, sheets_at(pairing, each.entry, by=by)) for each, form in forms.items()],
        recorded=all(each.outcome for each in checks),
        minutes=minutes_owed(checks) if checks else 0,
    )


@button_view("judging")
def call_off(request: HttpRequest, event_id: int, pairing_id: int) -> None:
    deck_checks.call_off_check(get_pairing(event_id, pairing_id).pk, by=get_actor(request))


@never_cache
def deck_lists(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_event(event_id)
    by_table = valid_fields(EventQueryForm(request.GET)).get("by") == "table"
    sheets = list_sheets(event, by=get_actor(request), by_table=by_table)
    return event_page(request, event, "judging/deck_lists", sheets=sheets, by_table=by_table)
