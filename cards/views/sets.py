from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.limits import limit_slow_request
from cards import exporting
from cards.access import editor_required, get_visible_set, playtest_link
from cards.forms.sets import SetForm
from cards.models import CardSet
from cards.plans import errata_on_release
from cards.selectors import contents_of, report_of, visible_sets, with_sizes
from cards.services import sets
from cards.views.reviewing import ask_then_change, cards_locked
from games.core.game import AnyGame
from games.registry import all_games, get_game
from hall.forms import errors_on_form
from hall.http import get_page

CARDS_PER_PAGE = 60
RELEASE_DETAIL = "Everyone can then see and play its cards, and rewording one is an erratum."


def set_list(request: HttpRequest, game: AnyGame) -> HttpResponse:
    listed = list(with_sizes(visible_sets(get_actor(request)).filter(game=game.key)))
    has_samples = any(each.is_sample for each in listed)
    context = {"game": game, "games": all_games(), "sets": listed, "has_samples": has_samples}
    return render(request, "cards/sets.html", context)


def set_page(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = get_visible_set(request, pk)
    context = page_of_set(request, card_set) | {
        "report": report_of(card_set),
        "errata": errata_on_release(card_set) if card_set.is_draft else {},
        "kinds": {kind: label for kind, (label, _) in exporting.FILE_KINDS.items()},
        "playtest_link": playtest_link(request, card_set),
    }
    return render(request, "cards/set.html", context)


def page_of_set(request: HttpRequest, card_set: CardSet) -> dict[str, Any]:
    page = get_page(request, range(card_set.printings.live().count()), CARDS_PER_PAGE)
    start = (page.number - 1) * CARDS_PER_PAGE
    contents = contents_of(card_set, slice(start, start + CARDS_PER_PAGE))
    return {"game": get_game(card_set.game), "set": card_set, "page": page, "contents": contents}


@editor_required
def new_set(request: HttpRequest, game: AnyGame) -> HttpResponse:
    return _edit(request, game, SetForm(None, request.POST or None, initial={"game": game.key}))


@editor_required
def rename_set(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_game(get_visible_set(request, pk).game)
    with cards_locked(request, game):
        return _edit(request, game, SetForm(get_visible_set(request, pk), request.POST or None))


@require_POST
@editor_required
def release_set(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = get_visible_set(request, pk)
    return ask_then_change(
        request,
        lambda: sets.release_set(pk, by=get_actor(request)),
        question=f"Release {card_set}?",
        detail=RELEASE_DETAIL,
        button="Release it",
        done=f"{card_set} is released.",
        back=card_set.get_absolute_url(),
    )


@require_POST
@editor_required
def remove_set(request: HttpRequest, pk: int) -> HttpResponse:
    card_set = get_visible_set(request, pk)
    return ask_then_change(
        request,
        lambda: sets.remove_set(pk, by=get_actor(request)),
        question=f"Remove {card_set}?",
        detail=describe_removal(card_set),
        button="Remove it",
        done=f"{card_set} is removed.",
        back=card_set.get_absolute_url(),
        then=reverse("cards:sets", args=[card_set.game]),
    )


@require_POST
@editor_required
def restore_samples(request: HttpRequest, game: AnyGame) -> HttpResponse:
    return ask_then_change(
        request,
        lambda: sets.restore_samples(game, by=get_actor(request)),
        question=f"Bring back the samples of {game.name}?",
        button="Bring them back",
        done="The samples are back.",
        back=reverse("cards:sets", args=[game]),
    )


def describe_removal(card_set: CardSet) -> str:
    if card_set.is_draft:
        count = card_set.printings.count()
        return f"The draft {card_set} is deleted for good, with {count:,} card{pluralize(count)}."
    return f"{card_set} leaves play. Events that have begun keep its cards."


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
