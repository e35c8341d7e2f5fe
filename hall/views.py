from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from cards.selectors import catalog
from games.core.game import AnyGame


def game_rules(request: HttpRequest, game: AnyGame) -> HttpResponse:
    """The game's page of the manual, so that the docs and the app cannot disagree."""
    source = (settings.BASE_DIR / "docs" / "games" / f"{game.key}.md").read_text(encoding="utf-8")
    page = mark_safe(MarkdownIt("js-default").render(source))
    return render(request, "hall/game.html", {"game": game, "page": page})


def game_tool(request: HttpRequest, game: AnyGame, tool: str) -> HttpResponse:
    """One of `Game.tools`. Its template gets the cards of the game's shared deck, if it has one."""
    if tool not in game.tools:
        raise Http404(f"{game.name} has no such tool.")
    cards = catalog(game)
    names = game.shared_deck(cards, game.seatings[0].seats, game.read_options({})) or ()
    entries = cards.lookup(names)
    context = {"game": game, "title": game.tools[tool], "deck": [e.card for e in entries.values()]}
    return render(request, f"tools/{game.key}/{tool}.html", context)
