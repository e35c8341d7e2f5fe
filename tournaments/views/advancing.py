"""The page that previews who advances to day two, and its buttons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.actors import get_actor
from hall.forms import clean_or_refuse, errors_as_messages, errors_on_form
from tournaments.forms.advancing import AdvanceForm
from tournaments.forms.buttons import SeenForm
from tournaments.models import Round
from tournaments.selectors.advancing import counts_by_points, round_to_advance_after
from tournaments.selectors.events import last_change
from tournaments.selectors.rounds import planned_rounds
from tournaments.services import advancing
from tournaments.views.decorators import button_view
from tournaments.views.pages import event_page, get_event_as_organiser


def advance(request: HttpRequest, event_id: int) -> HttpResponse:
    """Preview the rule in the query, or apply the one that is posted."""
    event = get_event_as_organiser(request, event_id)
    with errors_as_messages(request):
        return _advance_page(request, round_to_advance_after(event))
    return redirect("tournaments:desk", event_id)


def _advance_page(request: HttpRequest, round: Round) -> HttpResponse:
    event = round.event
    seen, plan = last_change(event), None
    form = AdvanceForm(request.POST or request.GET or None)
    if form.is_valid():
        with errors_on_form(request, form):
            plan = advancing.preview_advance(event, **form.cleaned_data)
            if request.method == "POST":
                data = form.cleaned_data | clean_or_refuse(SeenForm(request.POST))
                advancing.advance(event.pk, by=get_actor(request), **data)
                return redirect("tournaments:desk", event.pk)
    context = {"lines": counts_by_points(round), "planned_rounds": planned_rounds(event)}
    return event_page(
        request, event, "advance", form=form, round=round, plan=plan, seen=seen, **context
    )


@button_view("desk")
def undo(request: HttpRequest, event_id: int) -> None:
    advancing.undo_advance(event_id, by=get_actor(request))
