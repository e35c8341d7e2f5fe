from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.limits import limit_slow_request
from decks import downloads
from decks.forms import DeckQueryForm, values_or_initial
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
    context = page_context(request, ref)
    context["names"] = {row.key: row.name for row in context["overview"].rows}
    return render(request, "decks/print.html", context)


def pdf(request: HttpRequest, ref: str, kind: str) -> HttpResponse:
    visible, values = requested_deck(request, ref), values_or_initial(DeckQueryForm(request.GET))
    only = None if values["only"] is None else set(values["card"])
    with errors_as_messages(request):
        limit_slow_request(request)
        if kind == "proxies":
            return downloads.proxies_file(visible, values["paper"], only)
        return downloads.registration_file(visible, values["paper"], clean_title(values["event"]))
    return redirect(f"{reverse('decks:print', args=[visible.ref])}?{visible.query}")
