"""Exports and printing."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.limits import limit_slow_request
from decks import downloads
from decks.access import Shown
from decks.lists.lines import clean_title
from decks.lists.writing import WRITERS
from decks.pdf.pen import PAPERS
from decks.views.common import page_context, shown_by
from hall.forms import errors_as_messages


def export(request: HttpRequest, ref: str, kind: str) -> HttpResponse:
    if kind not in WRITERS:
        raise Http404(f"A deck is exported as {', '.join(WRITERS)}.")
    return downloads.list_file(shown_by(request, ref), kind)


def printing(request: HttpRequest, ref: str) -> HttpResponse:
    context = page_context(request, shown_by(request, ref))
    context["names"] = {row.key: row.name for row in context["overview"].rows}
    return render(request, "decks/print.html", context)


def registration(request: HttpRequest, ref: str) -> HttpResponse:
    shown, event = shown_by(request, ref), clean_title(request.GET.get("event", ""))
    with errors_as_messages(request):
        limit_slow_request(request)
        return downloads.registration_file(shown, _paper(request), event)
    return _back(shown)


def proxies(request: HttpRequest, ref: str) -> HttpResponse:
    shown = shown_by(request, ref)
    only = set(request.GET.getlist("card")) if "only" in request.GET else None
    with errors_as_messages(request):
        limit_slow_request(request)
        return downloads.proxies_file(shown, _paper(request), only)
    return _back(shown)


def _paper(request: HttpRequest) -> str:
    paper = request.GET.get("paper", "")
    return paper if paper in PAPERS else "a4"


def _back(shown: Shown) -> HttpResponse:
    return redirect(f"{reverse('decks:print', args=[shown.ref])}?{shown.query}")
