"""The pages behind a draft's playtest link, and the editor's buttons that make and end it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from cards.access import editor_required, get_playtested_set, get_visible_set
from cards.models import CardSet
from cards.playtesting import DraftCatalog, playtest_image_url
from cards.services.playtests import end_playtest, open_playtest
from cards.views.images import image_response
from cards.views.printing import print_page, proxies_response
from cards.views.sets import page_of_set
from decks.charts import charts_of
from decks.downloads import list_proxies
from decks.forms import DeckQueryForm, values_or_initial
from decks.judging import list_vocabulary
from decks.lists.writing import write_text
from decks.playtesting import MAX_LIST_LENGTH, try_list
from decks.views.tabs import hand_context
from games.registry import get_game
from hall.forms import clean_or_refuse, errors_as_messages, errors_on_form
from hall.http import HtmxRequest, file_response


class TrialForm(forms.Form):
    list = forms.CharField(
        label="The list",
        required=False,
        max_length=MAX_LIST_LENGTH,
        widget=forms.Textarea({"rows": 10, "placeholder": "4 Card Name"}),
        help_text="Paste or type it, with any released cards too.",
    )
    add = forms.CharField(required=False)


@require_POST
@editor_required
def make_link(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = get_visible_set(request, pk)
    with errors_as_messages(request):
        open_playtest(card_set.pk, by=get_actor(request))
    return redirect(card_set)


@require_POST
@editor_required
def end_link(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = get_visible_set(request, pk)
    with errors_as_messages(request):
        end_playtest(card_set.pk, by=get_actor(request))
        messages.success(request, "The playtest link no longer works.")
    return redirect(card_set)


def _behind_the_link(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Give the view the draft in place of its secret. No cache or search engine may keep it."""

    @require_safe
    @never_cache
    @wraps(view)
    def opened(request: HttpRequest, secret: str, **more: str) -> HttpResponseBase:
        response = view(request, get_playtested_set(secret), **more)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return opened


@_behind_the_link
def cards(request: HttpRequest, draft: CardSet) -> HttpResponse:
    context = page_of_set(request, draft)
    context["pictured"] = [
        (each, playtest_image_url(draft, each.printing.image)) for each in context["contents"]
    ]
    return render(request, "cards/playtest/cards.html", context)


@_behind_the_link
def image(request: HttpRequest, draft: CardSet, name: str) -> HttpResponseBase:
    if not draft.printings.filter(image=name).exists():
        raise Http404
    return image_response(name)


@_behind_the_link
def print_set(request: HttpRequest, draft: CardSet) -> HttpResponse:
    return print_page(request, draft, "cards/playtest/print.html")


@_behind_the_link
def proxies(request: HttpRequest, draft: CardSet) -> HttpResponse:
    return proxies_response(request, draft)


@_behind_the_link
def deck(request: HtmxRequest, draft: CardSet) -> HttpResponse:
    game, form, catalog = get_game(draft.game), TrialForm(request.GET), DraftCatalog(draft)
    if not game.deck_rules:
        raise Http404(f"{game.name} is played without decks of one's own.")
    context: dict[str, Any] = {"game": game, "set": draft, "drafted": catalog.drafted.values()}
    if form.is_valid():
        with errors_on_form(request, form):
            asked = form.cleaned_data
            listed, overview = try_list(game, catalog, asked["list"], add=asked["add"])
            context |= {"listed": listed, "overview": overview, "charts": charts_of(overview)}
            context |= hand_context(request, overview)
            if asked["add"]:
                form = TrialForm({"list": write_text(listed, list_vocabulary(game, catalog))})
    template = "decks/_hand.html" if request.htmx.target == "hand" else "cards/playtest/deck.html"
    return render(request, template, context | {"form": form})


@_behind_the_link
def deck_proxies(request: HttpRequest, draft: CardSet) -> HttpResponse:
    text = clean_or_refuse(TrialForm(request.GET))["list"]
    limit_slow_request(request)
    _, overview = try_list(get_game(draft.game), DraftCatalog(draft), text)
    paper = values_or_initial(DeckQueryForm(request.GET))["paper"]
    data = list_proxies(overview, draft.name, paper)
    return file_response(data, "playtest-deck.pdf", "application/pdf", inline=True)
