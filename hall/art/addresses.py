from functools import lru_cache
from zlib import crc32

from django.urls import reverse

from games.core.cards import CardData
from games.core.game import AnyGame
from hall.art.icons import icons


@lru_cache(maxsize=4096)
def card_art(game: AnyGame | str, card: CardData) -> str:
    """Return the address of the card's art: a square SVG, to crop to between 3:2 and 3:4."""
    names = list(icons())
    return reverse("art", args=[names[crc32(card.name.encode()) % len(names)]])
