"""A picture's address holds all that is needed to draw it, so serving one reads no card."""

import re
from dataclasses import fields
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

from django.urls import reverse

from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.schema import CardFace
from games.registry import get_game
from hall.art.choosing import Art, choose_art
from hall.art.icons import FILE
from hall.art.playing_cards import PlayingCard
from hall.art.scenes import Scene

_SEED = re.compile("0|[1-9][0-9]{0,4}")


@lru_cache(maxsize=4096)
def card_art(game: AnyGame | str, card: CardData) -> str:
    """Return the address of the card's art: a square SVG, to crop to between 3:2 and 3:4."""
    schema = (get_game(game) if isinstance(game, str) else game).schema
    # A card that is typed in at a table may be no more than a name.
    face = schema.face(card) if isinstance(card, schema.card_type) else CardFace()
    art = choose_art(card, face)
    code = "_".join(str(getattr(art, field.name)) for field in fields(art))
    return f"{reverse('art', args=[code])}?v={_version()}"


def read_code(code: str) -> Art | None:
    """Return the art that an address names, or None unless each part is one of ours."""
    art: Art
    match code.split("_"):
        case [rank, suit]:
            art = PlayingCard(rank, suit)
        case [subject, colour, palette, scenery, emblem, second, seed] if _SEED.fullmatch(seed):
            art = Scene(subject, colour, palette, scenery, emblem, second, int(seed))
        case _:
            return None
    return art if art.is_known() else None


@cache
def _version() -> str:
    """Return a hash of all that draws, so that browsers may keep a picture until that changes."""
    sources = [FILE, *sorted(Path(__file__).parent.glob("*.py"))]
    return f"{crc32(b''.join(path.read_bytes() for path in sources)):08x}"
