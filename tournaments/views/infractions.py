"""The hall's list of infractions. Anyone may read it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.actors import get_actor
from hall.forms import errors_on_form
from hall.revisions import locked_for_edit
from tournaments.forms.judging import ChangeInfractionForm, InfractionForm
from tournaments.models import Infraction
from tournaments.services import infractions


def index(request: HttpRequest) -> HttpResponse:
    by, form = get_actor(request), InfractionForm(request.POST or None)
    if form.is_valid():
        with errors_on_form(request, form):
            infractions.add_infraction(by=by, **form.cleaned_data)
            return redirect(request.path)
    context = {
        "infractions": Infraction.objects.order_by("retired", "pk"),
        "form": form if infractions.edits_infractions(by) else None,
    }
    return render(request, "tournaments/judging/infractions.html", context)


def change(request: HttpRequest, infraction_id: int) -> HttpResponse:
    by = get_actor(request)
    infractions.require_editing_infractions(by)
    infraction = get_object_or_404(Infraction, pk=infraction_id)
    with locked_for_edit(request, infraction):
        form = ChangeInfractionForm(
            request.POST or None, initial=infractions.details_of(infraction)
        )
        if form.is_valid():
            with errors_on_form(request, form):
                infractions.change_infraction(infraction.pk, by=by, **form.cleaned_data)
                return redirect("tournaments:infractions")
    context = {"infraction": infraction, "form": form}
    return render(request, "tournaments/judging/infraction.html", context)
