"""Finds the uploaded pictures of a game's cards, for pages that draw many cards often."""

from collections.abc import Mapping
from functools import lru_cache

from cards import models
from cards.catalog import image_url
from cards.vocabulary import pool_revision
from games.core.game import AnyGame


def pictures(game: AnyGame) -> Mapping[str, str]:
    """Return each picture's address by the card's normalized name, present or former."""
    return _pictures(game.key, pool_revision(game))


@lru_cache(maxsize=8)
def _pictures(game: str, revision: str) -> dict[str, str]:
    printings = models.Printing.objects.live().filter(card__game=game).exclude(image="")
    rows = printings.values_list("kind", "pk", "card", "card__key", "image")
    by_card, by_name = {}, {}
    # As in the catalog, the oldest standard printing has the last word.
    for *_, card, key, image in sorted(
        rows, key=lambda r: (r[0] != "standard", r[1]), reverse=True
    ):
        by_card[card] = by_name[key] = image_url(image)
    former = models.FormerName.objects.filter(card__game=game).values_list("key", "card")
    taken = models.Card.objects.filter(game=game).values("key")
    renamed = former.exclude(key__in=taken) if by_card else []
    return {key: by_card[card] for key, card in renamed if card in by_card} | by_name
