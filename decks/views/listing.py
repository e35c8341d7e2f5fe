from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.decorators import player_required
from accounts.limits import limit_slow_request
from decks import selectors
from decks.forms import DeckQueryForm, DismissNoticesForm, NewDeckForm
from decks.judging import deck_games
from decks.search import holding_cards
from decks.services.decks import copy_deck, create_deck, start_deck
from decks.services.notices import dismiss_notices
from games.core.game import AnyGame
from games.registry import get_game
from hall.forms import errors_on_form, valid_fields
from hall.http import get_page, redirect_to_next
from metagame.selectors.deck_order import ORDERS, found_decks, ordered_ids

DECKS_PER_PAGE = 24


def index(request: HttpRequest) -> HttpResponse:
    actor, query = get_actor(request), valid_fields(DeckQueryForm(request.GET))
    mine = actor.player is not None and query["show"] != "public"
    decks = visible = selectors.own_decks(actor) if mine else selectors.public_decks()
    games, words = deck_games(), query["q"][:200]
    game = next((game for game in games if game.key == query["game"]), None)
    decks = decks.filter(game=game.key) if game else decks
    decks = selectors.search_decks(decks, words, drafts=mine)
    problem = ""
    try:
        decks = holding_cards(decks, query["card"], [game] if game else games, drafts=mine)
    except ValidationError as error:
        decks, problem = decks.none(), error.messages[0]
    page = get_page(request, ordered_ids(decks, query["order"], own=mine), DECKS_PER_PAGE)
    context = {
        "mine": mine,
        "games": games,
        "game": game,
        "words": words,
        "page": page,
        "summaries": found_decks(visible, page, own=mine),
        "cards": "; ".join(filter(None, query["card"])),
        "problem": problem,
        "orders": ORDERS,
        "order": query["order"],
    }
    return render(request, "decks/index.html", context)


@player_required
def new(request: HttpRequest) -> HttpResponse:
    actor, games = get_actor(request), deck_games()
    initial = {"game": valid_fields(DeckQueryForm(request.GET))["game"] or games[0].key}
    form = NewDeckForm(request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        game, name = get_game(form.cleaned_data["game"]), form.cleaned_data["name"]
        with errors_on_form(request, form):
            if not (source := form.source).strip():
                return redirect("decks:builder", start_deck(game, name, by=actor).pk)
            limit_slow_request(request)
            return redirect("decks:builder", create_deck(game, name, source, by=actor).deck_id)
    return render(request, "decks/new.html", {"form": form, "games": games})


@require_POST
@player_required
def from_sample(request: HttpRequest, game: AnyGame) -> HttpResponse:
    name = valid_fields(DeckQueryForm(request.POST))["name"]
    sample = next((d for d in game.samples.decks if d.name == name), None)
    if sample is None:
        raise Http404("There is no such sample deck.")
    version = create_deck(game, sample.name, sample.text, by=get_actor(request))
    return redirect("decks:builder", version.deck_id)


@require_POST
@player_required
def copy(request: HttpRequest, ref: str) -> HttpResponse:
    version = valid_fields(DeckQueryForm(request.GET))["version"]
    return redirect("decks:builder", copy_deck(ref, version, by=get_actor(request)).pk)


@require_POST
@player_required
def dismiss(request: HttpRequest) -> HttpResponse:
    ids = valid_fields(DismissNoticesForm(request.POST))["notice"]
    dismiss_notices(ids, by=get_actor(request))
    return redirect_to_next(request, "decks:index")
