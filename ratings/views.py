from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.actors import get_actor
from accounts.models import Player
from games.core.game import AnyGame
from games.registry import all_games, get_game
from hall.forms import valid_fields
from hall.http import get_page
from hall.polling import live
from ratings import elo, selectors
from ratings.chart import build_chart
from ratings.forms import LadderQueryForm

#: The value of a win, a draw and a loss against opponents with these rating gaps.
PAYOUTS = [
    (gap, [elo.EloTerm(elo.START, elo.START + gap, score) for score in (1, 0.5, 0)])
    for gap in (400, 200, 0, -200, -400)
]


def index(request: HttpRequest) -> HttpResponse:
    context = {
        "ladders": [
            (game, key, selectors.leaders(game, key) if is_used else None)
            for game in all_games()
            for key in game.ladders
            if (is_used := selectors.has_ratings(game, key)) or key == game.ladders[0]
        ],
        "payouts": PAYOUTS,
        "pending_since": selectors.pending_since(),
    }
    return render(request, "ratings/index.html", context)


def ladder(request: HttpRequest, game: AnyGame, key: str) -> HttpResponse:
    if key not in game.ladders:
        raise Http404(f"{game.name} has no such ladder.")
    asked = valid_fields(LadderQueryForm(request.GET))
    query, resters = asked.get("q", ""), selectors.ladder_ratings(game, key, resting=True).count()
    shows_resting = bool(resters) and (asked["resting"] or not selectors.leaders(game, key))
    ratings = selectors.ladder_ratings(game, key, query, None if query else shows_resting)
    page = get_page(request, ratings, 50)
    context = {
        "game": game,
        "key": key,
        "query": query,
        "page": page,
        "rows": selectors.with_places(game, key, page),
        "resters": resters,
        "shows_resting": shows_resting,
        "resting_days": settings.RESTING_DAYS,
        "payouts": PAYOUTS,
        "pending_since": selectors.pending_since(),
    }
    return render(request, "ratings/ladder.html", context)


def player(request: HttpRequest, player_id: int) -> HttpResponse:
    """Show a profile, on the ladder in the query string or else the player's most played one."""
    person = get_object_or_404(Player, pk=player_id)
    places = {each.rating: each.place for each in selectors.ratings_of(person)}
    ratings = list(places)
    context: dict[str, Any] = {
        "player": person,
        "own": person == get_actor(request).player,
        "ratings": ratings,
        "pending_since": selectors.pending_since(),
    }
    if ratings:
        query = valid_fields(LadderQueryForm(request.GET))
        requested = query.get("game"), query.get("ladder")
        rating = next((r for r in ratings if (r.game, r.ladder) == requested), ratings[0])
        game = get_game(rating.game)
        history = selectors.rating_history(person, game, rating.ladder)
        page = get_page(request, history, 20)
        values = [elo.START, *history.reverse().values_list("after", flat=True)]
        context |= {
            "rating": rating,
            "place": places[rating],
            "game": game,
            "chart": build_chart(values),
            "peak": max(values),
            "page": page,
            "calculations": selectors.calculations_for(page),
        }
    return render(request, "ratings/player.html", context)


@live(selectors.rating_state)
def match_changes(request: HttpRequest, match_id: int) -> HttpResponse:
    """Answer the poll of `{% rating_changes %}`, once the match has been rated."""
    calculations = selectors.calculations_of(match_id)
    return render(request, "ratings/_changes.html", {"calculations": calculations})
