from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from accounts.actors import get_actor
from accounts.addresses import public_url
from accounts.decorators import permission_required
from accounts.permissions import Permission
from cards.models import CardSet
from cards.selectors import visible_sets

editor_required = permission_required(Permission.EDIT_CARDS, "change cards")


def get_visible_set(request: HttpRequest, pk: int) -> CardSet:
    return get_object_or_404(visible_sets(get_actor(request)), pk=pk)


def get_playtested_set(secret: str) -> CardSet:
    drafts = CardSet.objects.live().filter(released_at=None).exclude(playtest_secret="")
    return get_object_or_404(drafts, playtest_secret=secret)


def playtest_link(request: HttpRequest, card_set: CardSet) -> str:
    """Return the draft's link, or "" if it has none. Only card editors may be told it."""
    secret = card_set.playtest_secret
    return secret and public_url(request, reverse("playtest:cards", args=[secret]))
