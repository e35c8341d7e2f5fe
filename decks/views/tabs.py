"""A deck's page and its tabs, for anyone who may see it."""

import secrets
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from accounts.addresses import qr_code
from cards.selectors import catalog
from decks.forms import DeckQueryForm, HandForm, OddsForm, values_or_initial
from decks.hands import MAX_TURN, DrawOdds, sample_hand
from decks.judging import list_vocabulary
from decks.lists.writing import write_text
from decks.odds import Shuffle
from decks.overview import DeckOverview
from decks.views.context import list_context, page_context
from games.core.game import AnyGame
from hall.forms import valid_fields
from hall.http import HtmxRequest

#: How many turns of odds to show after the opening hand, ending at the chosen turn.
TURNS_SHOWN = 4


def deck(request: HtmxRequest, ref: str) -> HttpResponse:
    context = page_context(request, ref)
    visible = context["visible"]
    context |= list_context(request, visible, context["overview"])
    context["text"] = write_text(visible.as_list, list_vocabulary(visible.game))
    context["code"] = context["link"] and qr_code(context["link"])
    return render(request, "decks/deck.html", context)


def gallery(request: HtmxRequest, ref: str) -> HttpResponse:
    return render(request, "decks/gallery.html", page_context(request, ref))


def face(request: HtmxRequest, game: AnyGame) -> HttpResponse:
    """Show the card that the pointer is over."""
    query = valid_fields(DeckQueryForm(request.GET))
    entry = catalog(game, query.get("at")).get(query["name"])
    if entry is None:
        raise Http404("There is no such card.")
    return render(request, "decks/_face.html", {"game": game, "entry": entry})


def hand(request: HtmxRequest, ref: str) -> HttpResponse:
    context = page_context(request, ref)
    return _tool(request, "hand", context | hand_context(request, context["overview"]))


def hand_context(request: HtmxRequest, overview: DeckOverview) -> dict[str, Any]:
    """Return the context for `decks/_hand.html`."""
    chosen = values_or_initial(HandForm(request.GET))
    if chosen["seed"] is None:
        chosen["seed"] = secrets.randbelow(2**31)
    shuffle = Shuffle(chosen["seed"], min(chosen["mulligans"], overview.rules.mulligans))
    dealt = sample_hand(overview, shuffle, chosen["turn"], second=chosen["second"])
    return chosen | {
        "hand": dealt,
        "may_mulligan": shuffle.mulligans < overview.rules.mulligans and not chosen["turn"],
        "may_draw": dealt.left and chosen["turn"] < MAX_TURN,
    }


def odds(request: HtmxRequest, ref: str) -> HttpResponse:
    context = page_context(request, ref)
    overview, form = context["overview"], OddsForm(request.GET)
    chosen = values_or_initial(form)
    last = chosen["turn"] if overview.rules.draws_a_turn else 0
    turns = [0, *range(max(1, last - TURNS_SHOWN + 1), last + 1)]
    asked = DrawOdds(overview, chosen["at_least"], chosen["second"], chosen["mulligan"])

    def line(label: str, keys: set[str], key: str = "") -> dict[str, Any]:
        chances = [asked.by_turn(keys, turn) for turn in turns]
        return {"label": label, "key": key, "copies": asked.copies(keys), "chances": chances}

    picked = set(valid_fields(DeckQueryForm(request.GET))["card"])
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
    """Render a tab of the deck's page, or only its content for htmx."""
    inside = f"decks/_{name}.html"
    template = inside if request.htmx else "decks/tool.html"
    return render(request, template, context | {"inside": inside})
