"""A deck's page and its tabs, for anyone who may see it."""

import secrets
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from accounts.addresses import qr_code
from cards.selectors import catalog
from decks.drawing import MAX_TURN, Odds, sample_hand
from decks.forms import HandForm, OddsForm
from decks.judging import vocabulary
from decks.lists.writing import write_text
from decks.odds import Shuffle
from decks.views.common import list_context, page_context, shown_by
from files.names import normalize_name
from games.core.game import AnyGame
from hall.http import HtmxRequest

#: The odds are shown for the opening hand, and for so many turns up to the chosen one.
TURNS_SHOWN = 4


def deck(request: HtmxRequest, ref: str) -> HttpResponse:
    shown = shown_by(request, ref)
    context = page_context(request, shown)
    context |= list_context(request, shown, context["overview"])
    context["text"] = write_text(shown.as_list, vocabulary(shown.game))
    context["code"] = context["link"] and qr_code(context["link"])
    return render(request, "decks/deck.html", context)


def gallery(request: HtmxRequest, ref: str) -> HttpResponse:
    return render(request, "decks/gallery.html", page_context(request, shown_by(request, ref)))


def face(request: HtmxRequest, game: AnyGame) -> HttpResponse:
    """The card that shows beside the pointer."""
    name = request.GET.get("name", "")
    entry = catalog(game).lookup([name]).get(normalize_name(name))
    if entry is None:
        raise Http404("There is no such card.")
    return render(request, "decks/_face.html", {"game": game, "entry": entry})


def hand(request: HtmxRequest, ref: str) -> HttpResponse:
    context = page_context(request, shown_by(request, ref))
    overview, chosen = context["overview"], HandForm(request.GET).chosen
    if chosen["seed"] is None:
        chosen["seed"] = secrets.randbelow(2**31)
    shuffle = Shuffle(chosen["seed"], min(chosen["mulligans"], overview.rules.mulligans))
    dealt = sample_hand(overview, shuffle, chosen["turn"], second=chosen["second"])
    context |= chosen | {
        "hand": dealt,
        "may_mulligan": shuffle.mulligans < overview.rules.mulligans and not chosen["turn"],
        "may_draw": dealt.left and chosen["turn"] < MAX_TURN,
    }
    return _tool(request, "hand", context)


def odds(request: HtmxRequest, ref: str) -> HttpResponse:
    context = page_context(request, shown_by(request, ref))
    overview, form = context["overview"], OddsForm(request.GET)
    chosen = form.chosen
    last = chosen["turn"] if overview.rules.draws_a_turn else 0
    turns = [0, *range(max(1, last - TURNS_SHOWN + 1), last + 1)]
    asked = Odds(overview, chosen["at_least"], chosen["second"], chosen["mulligan"])

    def line(label: str, keys: set[str], key: str = "") -> dict[str, Any]:
        chances = [asked.by_turn(keys, turn) for turn in turns]
        return {"label": label, "key": key, "copies": asked.copies(keys), "chances": chances}

    picked = set(request.GET.getlist("card"))
    together = [line(f"Any {g.title.lower()}", {r.key for r in g.rows}) for g in overview.by_type]
    context |= chosen | {
        "form": form,
        "turns": turns,
        "picked": picked,
        "ticked": [line("The ticked cards", picked)],
        "together": [each for each in together if each["copies"]],
        "singly": [line(row.name, {row.key}, row.key) for row in overview.drawn],
    }
    return _tool(request, "odds", context)


@vary_on_headers("HX-Request")
def _tool(request: HtmxRequest, name: str, context: dict[str, Any]) -> HttpResponse:
    """A tab of the deck's page, or, to htmx, its inside alone."""
    inside = f"decks/_{name}.html"
    template = inside if request.htmx else "decks/tool.html"
    return render(request, template, context | {"inside": inside})
