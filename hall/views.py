from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from games.core.game import AnyGame
from games.registry import all_games


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "hall/home.html", {"games": all_games()})


def game_rules(request: HttpRequest, game: AnyGame) -> HttpResponse:
    """The game's page of the manual, so that the docs and the app cannot disagree."""
    source = (settings.BASE_DIR / "docs" / "games" / f"{game.key}.md").read_text(encoding="utf-8")
    page = mark_safe(MarkdownIt("js-default").render(source))
    return render(request, "hall/game.html", {"game": game, "page": page})
