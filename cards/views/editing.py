from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from cards.access import editor_required, get_visible_set
from cards.forms.browsing import CardQueryForm
from cards.forms.cards import CardForm
from cards.models import CardSet, Printing
from cards.services.editing import remove_card
from hall.forms import errors_as_messages, errors_on_form, valid_fields


@editor_required
def add(request: HttpRequest, pk: int) -> HttpResponse:
    return _edit(request, get_visible_set(request, pk), None)


@editor_required
def change(request: HttpRequest, pk: int) -> HttpResponse:
    # On a POST, also find a printing that was just removed, so that the form keeps what was typed.
    printings = Printing.objects.all() if request.POST else Printing.objects.live()
    printing = get_object_or_404(printings, pk=pk)
    return _edit(request, printing.set, printing)


@require_POST
@editor_required
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    card_set, query = get_visible_set(request, pk), valid_fields(CardQueryForm(request.GET))
    printing = card_set.printings.filter(pk=query.get("printing") or 0).first()
    form = CardForm(card_set, printing, request.POST)
    return render(request, "cards/_preview.html", {"form": form})


@require_POST
@editor_required
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    printing = get_object_or_404(Printing, pk=pk)
    with errors_as_messages(request):
        remove_card(pk, by=get_actor(request))
        messages.success(request, f"{printing} is removed from {printing.set}.")
    return redirect(printing.set)


def _edit(request: HttpRequest, card_set: CardSet, printing: Printing | None) -> HttpResponse:
    form = CardForm(card_set, printing, request.POST or None, request.FILES or None)
    if form.is_valid():
        with errors_on_form(request, form):
            messages.success(request, f"{form.save(get_actor(request))} is saved.")
            if "another" in request.POST:
                return redirect("cards:add_card", card_set.pk)
            return redirect(card_set)
    return render(request, "cards/card_form.html", {"game": form.game, "form": form})
