"""Finds the decks that hold several cards at once."""

import re
from collections.abc import Iterable, Iterator, Set

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet

from cards.catalog import is_storable
from cards.selectors import catalog
from decks.models import CardUse, Deck
from files.names import normalize_name
from games.core.game import AnyGame

MAX_CARDS = 12
_SEPARATOR = re.compile(r"([,;+])")


def holding_cards(
    decks: QuerySet[Deck], texts: Iterable[str], games: Iterable[AnyGame], *, drafts: bool = False
) -> QuerySet[Deck]:
    """Keep the decks that hold every card that the texts name. Pass `drafts` only for the owner.

    A card's whole name means that card, and anything else is part of a name.
    """
    pieces = _SEPARATOR.split(";".join(filter(str.strip, texts)))
    if len(pieces) > 2 * MAX_CARDS:
        raise ValidationError({"card": f"Search by {MAX_CARDS} cards at most."})
    if not all(map(is_storable, pieces)):
        return decks.none()
    spans = [
        "".join(pieces[first : last + 1])
        for first in range(0, len(pieces), 2)
        for last in range(first, len(pieces), 2)
    ]
    names = list(filter(normalize_name, spans))
    known = {key: card.key for game in games for key, card in catalog(game).lookup(names).items()}
    uses = CardUse.objects.filter(saved=not drafts)
    for key in _terms(pieces, known.keys()):
        if key in known:
            decks = decks.filter(pk__in=uses.filter(key=known[key]).values("deck"))
        else:
            # No index finds part of a name, so only these decks' cards are read.
            decks = decks.filter(Exists(uses.filter(deck=OuterRef("pk"), key__contains=key)))
    return decks


def _terms(pieces: list[str], known: Set[str]) -> Iterator[str]:
    """Yield the normalized names. A comma or a plus may be part of one, so the longest is taken."""
    first = 0
    while first < len(pieces):
        ends = range(len(pieces), first, -2)
        keys = {end: normalize_name("".join(pieces[first:end])) for end in ends}
        end = next((end for end in ends if keys[end] in known), first + 1)
        if keys[end]:
            yield keys[end]
        first = end + 1
