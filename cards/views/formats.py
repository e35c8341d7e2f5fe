from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from cards.access import editor_required
from cards.forms.formats import FormatForm
from cards.selectors import formats, named_limits
from cards.services.formats import remove_format
from games.core.cards import PrintingKind
from games.core.game import AnyGame
from games.registry import all_games
from hall.forms import errors_as_messages, errors_on_form


def format_list(request: HttpRequest, game: AnyGame) -> HttpResponse:
    offered = formats(game)
    limits = named_limits(game, offered)
    listed = [
        {
            "format": format,
            "kinds": [kind for kind in PrintingKind if kind in format.kinds],
            "sets": sorted(format.sets or ()),
            "limits": limits[format.key],
        }
        for format in offered
    ]
    context = {"game": game, "games": all_games(), "formats": listed}
    return render(request, "cards/formats.html", context)


@editor_required
def edit(request: HttpRequest, game: AnyGame, key: str = "") -> HttpResponse:
    format = next((each for each in formats(game) if each.key == key), None)
    if game.deck_rules is None or (key and format is None):
        raise Http404
    form = FormatForm(game, format, request.POST or None)
    if form.is_valid():
        with errors_on_form(request, form):
            messages.success(request, f"{form.save(get_actor(request))} is saved.")
            return redirect("cards:formats", game)
    built_in = any(each.key == key for each in game.deck_rules.formats)
    context = {"game": game, "form": form, "built_in": built_in}
    return render(request, "cards/format_form.html", context)


@require_POST
@editor_required
def remove(request: HttpRequest, game: AnyGame, key: str) -> HttpResponse:
    with errors_as_messages(request):
        remove_format(game, key, by=get_actor(request))
    return redirect("cards:formats", game)
