"""Exports and printing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.limits import limit_slow_request
from decks import downloads
from decks.access import VisibleDeck
from decks.forms import PrintForm, values_or_initial
from decks.lists.lines import clean_title
from decks.lists.writing import WRITERS
from decks.views.context import page_context
from decks.views.lookup import requested_deck
from hall.forms import errors_as_messages


def export(request: HttpRequest, ref: str, kind: str) -> HttpResponse:
    if kind not in WRITERS:
        raise Http404(f"A deck is exported as {', '.join(WRITERS)}.")
    return downloads.list_file(requested_deck(request, ref), kind)


def printing(request: HttpRequest, ref: str) -> HttpResponse:
    context = page_context(request, requested_deck(request, ref))
    context["names"] = {row.key: row.name for row in context["overview"].rows}
    return render(request, "decks/print.html", context)


def registration(request: HttpRequest, ref: str) -> HttpResponse:
    visible, values = requested_deck(request, ref), values_or_initial(PrintForm(request.GET))
    with errors_as_messages(request):
        limit_slow_request(request)
        return downloads.registration_file(visible, values["paper"], clean_title(values["event"]))
    return _back(visible)


def proxies(request: HttpRequest, ref: str) -> HttpResponse:
    visible, values = requested_deck(request, ref), values_or_initial(PrintForm(request.GET))
    only = None if values["only"] is None else set(values["card"])
    with errors_as_messages(request):
        limit_slow_request(request)
        return downloads.proxies_file(visible, values["paper"], only)
    return _back(visible)


def _back(visible: VisibleDeck) -> HttpResponse:
    return redirect(f"{reverse('decks:print', args=[visible.ref])}?{visible.query}")
