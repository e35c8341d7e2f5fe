"""Versions, and the differences between two lists."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.actors import get_actor
from accounts.decorators import player_required
from decks import selectors
from decks.access import show_linked
from decks.lists.changes import compare as compare_lists
from decks.lists.changes import differences
from decks.services.versions import restore_version, save_version
from decks.views.common import own_draft, page_context, revision_in, shown_by
from hall.forms import errors_as_messages

VERSIONS_A_PAGE = 20
DECKS_OFFERED = 50


def versions(request: HttpRequest, ref: str) -> HttpResponse:
    shown = shown_by(request, ref)
    deck = shown.deck
    page = Paginator(deck.versions.order_by("-number"), VERSIONS_A_PAGE).get_page(
        request.GET.get("page")
    )
    context = page_context(request, shown) | {
        "page": page,
        "history": selectors.with_differences(list(page)),
    }
    if shown.editable:
        context["unsaved"] = differences(deck.latest.entries if deck.latest else (), deck.entries)
    return render(request, "decks/versions.html", context)


@require_POST
@player_required
def save(request: HttpRequest, deck_id: int) -> HttpResponse:
    before, note = own_draft(request, deck_id).deck.latest, request.POST.get("note", "")
    with errors_as_messages(request):
        version = save_version(deck_id, revision_in(request), note, by=get_actor(request))
        news = "Nothing has changed since" if version == before else "Saved as"
        messages.success(request, f"{news} version {version.number}.")
    return redirect("decks:builder", deck_id)


@require_POST
@player_required
def restore(request: HttpRequest, deck_id: int, number: int) -> HttpResponse:
    own_draft(request, deck_id)
    with errors_as_messages(request):
        version = restore_version(deck_id, number, revision_in(request), by=get_actor(request))
        messages.success(request, f"The list of version {number} is now version {version.number}.")
    return redirect("decks:versions", deck_id)


def compare(request: HttpRequest, ref: str) -> HttpResponse:
    actor, shown = get_actor(request), shown_by(request, ref)
    shelves = {"Your decks": selectors.own_decks(actor), "Public decks": selectors.public_decks()}
    context = page_context(request, shown) | {
        "shelves": {
            title: decks.filter(game=shown.deck.game).exclude(pk=shown.deck.pk)[:DECKS_OFFERED]
            for title, decks in shelves.items()
        }
    }
    if link := request.GET.get("link") or request.GET.get("with"):
        try:
            other = show_linked(link, by=actor)
        except Http404 as error:
            context["refusal"] = str(error)
        else:
            rows = compare_lists(other.lines, shown.lines)
            shared = sum(min(row.before, row.after) for row in rows)
            context |= {"other": other, "rows": rows, "shared": shared}
    return render(request, "decks/compare.html", context)
