"""The pages about many events. All take the same filters."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.core.game import AnyGame
from games.registry import get_game
from hall.http import get_page
from metagame.charts import trend_charts
from metagame.forms import ScopeForm
from metagame.selectors import archetypes
from metagame.selectors.cards import card_rows, usual_cards, with_addresses
from metagame.selectors.lists import public_lists, winning_plays
from metagame.selectors.scope import games_with_a_metagame, latest_game
from metagame.selectors.trends import trends

ROWS_PER_PAGE = 40
LISTS_PER_PAGE = 24
#: How many of the most played archetypes get a trend, and a place in the grid.
TRENDS_SHOWN, GRID_SIZE = 6, 10
#: On an archetype's page.
OPPONENTS_SHOWN, LISTS_SHOWN = 30, 6


def index(request: HttpRequest) -> HttpResponse:
    return overview(request, latest_game())


def overview(request: HttpRequest, game: AnyGame) -> HttpResponse:
    context = _filters(request, game, "overview")
    rows = archetypes.archetype_rows(context["scope"])
    leading = [row.archetype for row in rows[:TRENDS_SHOWN]]
    context |= {
        "page": get_page(request, rows, ROWS_PER_PAGE),
        "most": rows and rows[0].entries,
        "charts": trend_charts(trends(context["scope"], leading)),
    }
    return render(request, "metagame/overview.html", context)


def matchups(request: HttpRequest, game: AnyGame) -> HttpResponse:
    context = _filters(request, game, "matchups")
    rows = archetypes.archetype_rows(context["scope"])
    grid = archetypes.matchup_grid(context["scope"], rows[:GRID_SIZE])
    context |= {"grid": grid, "left_out": len(rows) - len(grid)}
    return render(request, "metagame/matchups.html", context)


def cards(request: HttpRequest, game: AnyGame) -> HttpResponse:
    context = _filters(request, game, "cards")
    page = get_page(request, card_rows(context["scope"]), ROWS_PER_PAGE)
    context |= {"page": page, "rows": with_addresses(game, list(page))}
    return render(request, "metagame/cards.html", context)


def winning_lists(request: HttpRequest, game: AnyGame) -> HttpResponse:
    context = _filters(request, game, "lists")
    page = get_page(request, winning_plays(context["scope"]), LISTS_PER_PAGE)
    context |= {"page": page, "lists": public_lists(page)}
    return render(request, "metagame/lists.html", context)


def archetype(request: HttpRequest, archetype_id: int) -> HttpResponse:
    found = get_object_or_404(archetypes.public_archetypes(), pk=archetype_id)
    context = _filters(request, get_game(found.game), "")
    scope = context["scope"]
    rows = archetypes.archetype_rows(scope)
    context |= {
        "archetype": found,
        "row": next((row for row in rows if row.archetype == found), None),
        "charts": trend_charts(trends(scope, [found])),
        "matchups": archetypes.matchups(scope, of=found)[:OPPONENTS_SHOWN],
        "cards": with_addresses(scope.game, usual_cards(scope, found)[:ROWS_PER_PAGE]),
        "lists": public_lists(winning_plays(scope, found)[:LISTS_SHOWN]),
    }
    return render(request, "metagame/archetype.html", context)


def _filters(request: HttpRequest, game: AnyGame, tab: str) -> dict[str, Any]:
    form = ScopeForm(game, request.GET)
    return {
        "game": game,
        "games": games_with_a_metagame,
        "tab": tab,
        "form": form,
        "scope": form.scope,
        "filters": form.query,
    }
