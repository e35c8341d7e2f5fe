"""The builder's page, and the parts of it that static/js/decks/ asks for."""

from dataclasses import replace
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.actors import Actor, get_actor
from accounts.decorators import player_required
from cards.search import BadQuery
from cards.selectors import catalog, formats
from decks import finder
from decks.access import Shown
from decks.hooks import notes_for
from decks.judging import format_or_default
from decks.lists.changes import Change
from decks.lists.lines import code
from decks.models import Deck
from decks.overview import Overview
from decks.services.decks import describe_deck
from decks.services.drafts import change_draft
from decks.views.common import list_context, own_draft
from files.names import normalize_name
from files.numbers import parse_integer
from games.core.game import AnyGame
from hall.errors import Conflict
from hall.polling import not_modified


class Edit(msgspec.Struct):
    """Changes to the cards, or else a new name or format."""

    revision: int
    changes: list[Change] = []
    name: str | None = None
    format: str | None = None


@never_cache
@player_required
def builder(request: HttpRequest, deck_id: int) -> HttpResponse:
    shown = own_draft(request, deck_id)
    context, filters = _draft(request, shown), finder.filter_columns(shown.game)
    sides = finder.own_sides(shown.game, context["overview"].judgement.side)
    context |= _results(request, shown.game, {column.name: sides for column in filters})
    context |= {"filters": filters, "own_sides": sides}
    return render(request, "decks/builder.html", context)


@never_cache
def draft(request: HttpRequest, deck_id: int) -> HttpResponse:
    """An open builder polls this, and so follows what another tab does."""
    shown = own_draft(request, deck_id)
    return not_modified(request, shown.deck.revision) or _show_draft(request, shown)


@require_POST
def change(request: HttpRequest, deck_id: int) -> HttpResponse:
    """Answers with the draft as it now is, with 409 if that is not what the edit was made on."""
    shown = own_draft(request, deck_id)
    try:
        deck = _apply(deck_id, msgspec.json.decode(request.body, type=Edit), get_actor(request))
    except Conflict:
        return _show_draft(request, own_draft(request, deck_id), status=409)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ValidationError(str(error)) from error
    return _show_draft(request, replace(shown, deck=deck))


def _apply(deck_id: int, edit: Edit, by: Actor) -> Deck:
    if edit.changes:
        return change_draft(deck_id, edit.changes, edit.revision, by=by)
    return describe_deck(deck_id, edit.revision, name=edit.name, format_key=edit.format, by=by)


def results(request: HttpRequest, game: AnyGame) -> HttpResponse:
    return render(
        request, "decks/_results.html", _results(request, game, dict(request.GET.lists()))
    )


def card(request: HttpRequest, deck_id: int) -> HttpResponse:
    """One card, large, with its copies and its printings to choose from."""
    shown, name = own_draft(request, deck_id), request.GET.get("name", "")
    key = normalize_name(name)
    entry = catalog(shown.game).lookup([name]).get(key)
    named = {(line.set, line.number) for line in shown.lines if line.key == key}
    printings = [
        (printing, codes, named == {codes})
        for printing in (entry.printings if entry else ())
        for codes in [(code(printing.set), code(printing.number))]
    ]
    context = {
        "game": shown.game,
        "name": name,
        "key": key,
        "entry": entry,
        "printings": printings,
        "named": named - {("", "")},
    }
    return render(request, "decks/_card.html", context)


def _show_draft(request: HttpRequest, shown: Shown, status: int = 200) -> HttpResponse:
    return render(request, "decks/_draft.html", _draft(request, shown), status=status)


def _draft(request: HttpRequest, shown: Shown) -> dict[str, Any]:
    deck, known = shown.deck, formats(shown.game)
    overview = Overview(shown.game, shown.lines, format_or_default(known, deck.format))
    return list_context(request, shown, overview) | {
        "shown": shown,
        "deck": deck,
        "game": shown.game,
        "formats": known,
        "overview": overview,
        "state": {
            "revision": deck.revision,
            "name": deck.name,
            "format": overview.format.key,
            "counts": overview.counts,
        },
    }


def _results(request: HttpRequest, game: AnyGame, chosen: dict[str, list[str]]) -> dict[str, Any]:
    amount, query = finder.split_amount(request.GET.get("q", ""))
    order = "name" if request.GET.get("order") == "name" else "cost"
    page = max(parse_integer(request.GET.get("page", "")) or 1, 1)
    try:
        found = finder.find(game, query, chosen, order, page)
    except BadQuery as error:
        marked = query[: error.start], query[error.start : error.end], query[error.end :]
        return {"refusal": error.messages[0], "marked": marked}
    entries = {normalize_name(entry.name): entry for entry in found.entries}
    return {
        "game": game,
        "amount": amount,
        "query": query,
        "next_page": page + 1 if found.more else None,
        "unfiltered": found.unfiltered and page == 1,
        "found": [(key, entry, game.schema.face(entry.card)) for key, entry in entries.items()],
        "found_notes": notes_for(get_actor(request), game, entries),
        "suggestions": [] if entries else catalog(game).suggest(query),
    }
