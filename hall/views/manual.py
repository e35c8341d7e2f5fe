from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from cards.selectors import catalog
from games.bots.lessons import walk_through
from games.core.events import seat_audience
from games.core.game import AnyGame
from games.core.lesson import LEARNER
from games.core.views import build_view
from games.registry import all_games
from hall import manual


def manual_index(request: HttpRequest) -> HttpResponse:
    sections = {
        section: [(name, manual.page_title(name), about) for name, about in pages.items()]
        for section, pages in manual.SECTIONS.items()
    }
    return render(request, "hall/manual.html", {"sections": sections, "games": all_games()})


def manual_page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in manual.PAGES:
        raise Http404("The manual has no such page.")
    context = {"title": manual.page_title(name), "page": manual.render_page(name)}
    return render(request, "hall/manual_page.html", context)


def game_rules(request: HttpRequest, game: AnyGame) -> HttpResponse:
    """Show how to play and the rules, with positions of the game's lesson as pictures."""
    opening, parts = manual.render_rules(game.key)
    pictures = {
        key: {"view": build_view(game.rules, state, seat_audience(LEARNER)), "caption": caption}
        for key, (state, caption) in walk_through(game).pictures.items()
    }
    drawn = [(text, pictures.get(key)) for text, key in parts]
    return render(request, "hall/rules.html", {"game": game, "opening": opening, "parts": drawn})


def game_tool(request: HttpRequest, game: AnyGame, tool: str) -> HttpResponse:
    """Show one of `Game.tools`. Its template gets the game's shared deck, if there is one."""
    if tool not in game.tools:
        raise Http404(f"{game.name} has no such tool.")
    cards = catalog(game)
    names = game.shared_deck(cards, game.seatings[0].seats, game.read_options({})) or ()
    entries = cards.lookup(names)
    context = {"game": game, "title": game.tools[tool], "deck": [e.card for e in entries.values()]}
    return render(request, f"tools/{game.key}/{tool}.html", context)
