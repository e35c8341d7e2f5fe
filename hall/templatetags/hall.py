"""Tags that every template has without loading them."""

import re
from typing import Any

from django import template

from games.core.cards import Card
from games.core.game import AnyGame
from games.registry import get_game

register = template.Library()


@register.inclusion_tag("hall/_card.html")
def card_face(game: AnyGame | str, card: Card, rarity: str = "", image: str = "") -> dict[str, Any]:
    """A card drawn as a card, in its game's frame. It fills the width that it is given."""
    game = get_game(game) if isinstance(game, str) else game
    initial = re.search(r"[0-9]{1,2}|\w", card.name)
    return {
        "game": game,
        "card": card,
        "face": game.schema.face(card),
        "rarity": rarity if len(game.schema.rarities) > 1 else "",
        "image": image,
        "initial": initial[0] if initial else "",
    }


@register.filter
def game_name(key: str) -> str:
    return get_game(key).name
