from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.actors import get_actor
from accounts.decorators import permission_required
from accounts.permissions import Permission
from cards.models import CardSet
from cards.selectors import visible_sets

editor_required = permission_required(Permission.EDIT_CARDS, "change cards")


def get_visible_set(request: HttpRequest, pk: int) -> CardSet:
    return get_object_or_404(visible_sets(get_actor(request)), pk=pk)
