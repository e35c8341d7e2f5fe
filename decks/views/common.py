"""What the deck pages share."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.actors import get_actor
from accounts.addresses import public_url
from decks.access import Shown, show
from decks.charts import charts_of
from decks.hooks import notes_for, panels_for
from decks.lists.writing import WRITERS
from decks.models import Deck
from decks.overview import Overview

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]


def shown_by(request: HttpRequest, ref: str) -> Shown:
    return show(ref, request.GET.get("version", ""), by=get_actor(request))


def own_draft(request: HttpRequest, deck_id: int) -> Shown:
    shown = show(str(deck_id), by=get_actor(request))
    if not shown.editable:
        raise PermissionDenied("Only its owner can change a deck. Make a copy of your own.")
    return Shown(shown.deck, shown.ref, None, editable=True)


def revision_in(request: HttpRequest) -> int:
    """A missing or broken one is that of no deck, and so a conflict."""
    text = request.POST.get("revision", "")
    return int(text) if text.isdecimal() and len(text) < 10 else -1


def renew_revision(form: BaseForm, deck: Deck) -> None:
    """Once a player has been told of a conflict, sending the form again overrules it."""
    if form.is_bound:
        form.data = {**dict(form.data.items()), "revision": deck.revision}


def page_context(request: HttpRequest, shown: Shown) -> dict[str, Any]:
    """For `decks/base.html`."""
    deck = shown.deck
    ref = {Deck.Visibility.PUBLIC.value: deck.pk, Deck.Visibility.LINK.value: deck.secret}.get(
        deck.visibility
    )
    return {
        "shown": shown,
        "deck": deck,
        "overview": Overview.of(deck, shown.lines),
        "writers": WRITERS,
        "link": public_url(request, reverse("decks:deck", args=[ref])) if ref else "",
    }


def list_context(request: HttpRequest, shown: Shown, overview: Overview) -> dict[str, Any]:
    """What stands beside the list, in the builder and on the deck's page."""
    actor = get_actor(request)
    return {
        "charts": charts_of(overview),
        "panels": panels_for(actor, shown),
        "notes": notes_for(actor, shown.game, overview.counts),
        "notices": shown.deck.notices.all() if shown.deck.owner_id == actor.player_id else (),
    }
