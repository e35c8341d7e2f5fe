from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from cards import exporting
from cards.access import editor_required, get_visible_set
from cards.forms.sets import SetForm
from cards.plans import errata_on_release
from cards.selectors import contents_of, report_of, visible_sets, with_sizes
from cards.services import sets
from games.core.game import AnyGame
from games.registry import all_games, get_game
from hall.forms import errors_as_messages, errors_on_form
from hall.http import get_page

CARDS_PER_PAGE = 60


def set_list(request: HttpRequest, game: AnyGame) -> HttpResponse:
    listed = list(with_sizes(visible_sets(get_actor(request)).filter(game=game.key)))
    has_samples = any(each.is_sample for each in listed)
    context = {"game": game, "games": all_games(), "sets": listed, "has_samples": has_samples}
    return render(request, "cards/sets.html", context)


def set_page(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = get_visible_set(request, pk)
    places = range(card_set.printings.live().count())
    page = get_page(request, places, CARDS_PER_PAGE)
    start = (page.number - 1) * CARDS_PER_PAGE
    context = {
        "game": get_game(card_set.game),
        "set": card_set,
        "page": page,
        "contents": contents_of(card_set, slice(start, start + CARDS_PER_PAGE)),
        "report": report_of(card_set),
        "errata": errata_on_release(card_set) if card_set.is_draft else {},
        "kinds": {kind: label for kind, (label, _) in exporting.FILE_KINDS.items()},
    }
    return render(request, "cards/set.html", context)


@editor_required
def new_set(request: HttpRequest, game: AnyGame) -> HttpResponse:
    return _edit(request, game, SetForm(None, request.POST or None, initial={"game": game.key}))


@editor_required
def rename_set(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = get_visible_set(request, pk)
    return _edit(request, get_game(card_set.game), SetForm(card_set, request.POST or None))


@require_POST
@editor_required
def release_set(request: HttpRequest, pk: int) -> HttpResponse:
    with errors_as_messages(request):
        messages.success(request, f"{sets.release_set(pk, by=get_actor(request))} is released.")
    return redirect("cards:set", pk)


@require_POST
@editor_required
def remove_set(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = get_visible_set(request, pk)
    with errors_as_messages(request):
        sets.remove_set(pk, by=get_actor(request))
        messages.success(request, f"{card_set} is removed.")
    return redirect("cards:sets", card_set.game)


@require_POST
@editor_required
def restore_samples(request: HttpRequest, game: AnyGame) -> HttpResponse:
    return redirect(sets.restore_samples(game, by=get_actor(request)))


def export_set(request: HttpRequest, pk: int, kind: str) -> HttpResponse:
    card_set = get_visible_set(request, pk)
    limit_slow_request(request)
    return exporting.export_set(card_set, kind)


def template(request: HttpRequest, game: AnyGame, kind: str) -> HttpResponse:
    return exporting.export_template(game, kind)


def _edit(request: HttpRequest, game: AnyGame, form: SetForm) -> HttpResponse:
    if form.is_valid():
        with errors_on_form(request, form):
            return redirect(form.save(get_actor(request)))
    return render(request, "cards/set_form.html", {"game": game, "form": form})
