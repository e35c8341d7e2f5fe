from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from cards.selectors import catalog
from games.core.game import AnyGame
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
    context = {"game": game, "title": game.name, "page": manual.render_page(f"games/{game.key}")}
    return render(request, "hall/manual_page.html", context)


def game_tool(request: HttpRequest, game: AnyGame, tool: str) -> HttpResponse:
    """Show one of `Game.tools`. Its template gets the game's shared deck, if there is one."""
    if tool not in game.tools:
        raise Http404(f"{game.name} has no such tool.")
    cards = catalog(game)
    names = game.shared_deck(cards, game.seatings[0].seats, game.read_options({})) or ()
    entries = cards.lookup(names)
    context = {"game": game, "title": game.tools[tool], "deck": [e.card for e in entries.values()]}
    return render(request, f"tools/{game.key}/{tool}.html", context)
