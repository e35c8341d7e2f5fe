from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from cards.selectors import catalog
from games.core.game import AnyGame
from games.registry import all_games, get_game
from hall.forms import valid_fields
from hall.http import get_page
from realms.deck_pool import DeckPool
from realms.forms import OnlineQueryForm
from realms.models import Season
from realms.registry import get_realm, levelling_realm
from realms.selectors.rankings import ranking_rows, season_at, season_table, win_loss_records
from realms.services.seasons import PRIZES

PAGE_SIZE = 50


@require_safe
def rankings(request: HttpRequest, game: AnyGame) -> HttpResponse:
    ranked = [realm for realm in game.realms if realm.ranked]
    key = valid_fields(OnlineQueryForm(request.GET)).get("realm")
    selected = next((realm for realm in ranked if realm.key == key), None)
    page = get_page(request, win_loss_records(game, selected), PAGE_SIZE)
    rated = [realm for realm in ([selected] if selected else ranked) if realm.ladder]
    context = {
        "game": game,
        "games": all_games(),
        "ranked": ranked,
        "selected": selected,
        "rated": rated,
        "levelling": levelling_realm(game),
        "page": page,
        "rows": [
            (s, [s.ratings.get(realm.key) for realm in rated]) for s in ranking_rows(game, page)
        ],
    }
    return render(request, "realms/rankings.html", context)


@require_safe
def this_season(request: HttpRequest, game: AnyGame) -> HttpResponse:
    realm = next((realm for realm in game.realms if realm.seasonal), None)
    if realm is None:
        raise Http404(f"{game.name} is not played in seasons.")
    return _season(request, season_at(game, realm, timezone.now()))


@require_safe
def season(request: HttpRequest, pk: int) -> HttpResponse:
    return _season(request, get_object_or_404(Season, pk=pk))


@require_safe
def presets(request: HttpRequest, game: AnyGame) -> HttpResponse:
    if game.deck_rules is None:
        raise Http404(f"{game.name} does not use players' own decks.")
    decks = DeckPool(game, get_realm(game)).presets
    cards = catalog(game).lookup(line.name for deck in decks for line in deck.lines)
    lists = [(deck, [(line, cards[line.key]) for line in deck.lines]) for deck in decks]
    context = {"game": game, "games": all_games(), "lists": lists}
    return render(request, "realms/presets.html", context)


def _season(request: HttpRequest, season: Season) -> HttpResponse:
    game = get_game(season.game)
    context = {
        "game": game,
        "games": all_games(),
        "realm": get_realm(game, season.realm),
        "season": season,
        "page": get_page(request, season_table(season), PAGE_SIZE),
        "prizes": PRIZES,
        "earlier": Season.objects.filter(game=game.key, realm=season.realm)[:52],
    }
    return render(request, "realms/season.html", context)
