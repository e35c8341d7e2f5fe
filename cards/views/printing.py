"""Prints a set, for whoever may see it or holds its playtest link."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.limits import limit_slow_request
from cards.access import get_visible_set
from cards.models import CardSet
from decks.forms import values_or_initial
from decks.pdf.writer import PAPERS
from decks.set_proxies import MAX_COPIES, parts_of, set_proxies_file
from games.registry import get_game


class PrintSetForm(forms.Form):
    copies = forms.IntegerField(min_value=1, max_value=MAX_COPIES, initial=1)
    paper = forms.ChoiceField(choices=[(paper, paper) for paper in PAPERS], initial="a4")
    part = forms.IntegerField(min_value=1, required=False)


@require_safe
def print_set(request: HttpRequest, pk: int) -> HttpResponse:
    return print_page(request, get_visible_set(request, pk), "cards/print.html")


@require_safe
def proxies(request: HttpRequest, pk: int) -> HttpResponse:
    return proxies_response(request, get_visible_set(request, pk))


def print_page(request: HttpRequest, card_set: CardSet, template: str) -> HttpResponse:
    chosen = values_or_initial(PrintSetForm(request.GET))
    context = {
        "game": get_game(card_set.game),
        "set": card_set,
        "parts": parts_of(card_set, chosen["copies"]),
        "counts": range(1, MAX_COPIES + 1),
    }
    return render(request, template, context | chosen)


def proxies_response(request: HttpRequest, card_set: CardSet) -> HttpResponse:
    limit_slow_request(request)
    return set_proxies_file(card_set, **values_or_initial(PrintSetForm(request.GET)))
