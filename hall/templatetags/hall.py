"""Tags that every template has without loading them."""

import secrets
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.template.defaulttags import CsrfTokenNode
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.core.cards import NO_FLAVOUR, CardData, Flavour
from games.core.game import AnyGame
from games.registry import get_game
from hall import steady
from hall.art.addresses import card_art
from hall.cli import command_line
from hall.idempotency import FIELD
from hall.markdown import render_markdown

#: In characters.
_MOST_WITH_FLAVOUR = 260

register = template.Library()
register.simple_tag(card_art)
register.simple_tag(command_line)
register.filter(steady.to_wall)
register.filter("markdown", render_markdown)


@register.simple_tag
@lru_cache(maxsize=1024)
def card_face(
    game: AnyGame | str,
    card: CardData,
    rarity: str = "",
    image: str = "",
    flavour: Flavour = NO_FLAVOUR,
) -> SafeString:
    """Draw a card in its game's frame, at the width of its container.

    The result is cached, because a table draws the same hand again after every move.
    """
    game = get_game(game) if isinstance(game, str) else game
    flavour = flavour or NO_FLAVOUR
    # The rules come first, so flavour text shows only where there is room for both.
    aside = flavour.text if len(card.text + flavour.text) <= _MOST_WITH_FLAVOUR else ""
    context = {
        "game": game,
        "card": card,
        "face": game.schema.face(card),
        "rarity": rarity if len(game.schema.rarities) > 1 else "",
        "image": image,
        "flavour_text": aside,
        "artist": flavour.artist,
        "length": len(card.text + aside),
    }
    return render_to_string("hall/_card.html", context)


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    """Replace Django's tag with one that adds a key, so that no form can be without it."""
    key = format_html('<input type="hidden" name="{}" value="{}">', FIELD, secrets.token_hex(12))
    return format_html("{}{}", CsrfTokenNode().render(context), key)


@register.simple_tag
def is_demo() -> bool:
    return bool(settings.DEMO)


@register.filter
def game_name(key: str) -> str:
    return get_game(key).name


@register.filter
def percent(share: float | Fraction | None, places: int = 1) -> str:
    return f"{float(share):.{places}%}" if isinstance(share, int | float | Fraction) else "–"


@register.filter
def at(values: Sequence[Any], place: int) -> Any:
    return values[place]
