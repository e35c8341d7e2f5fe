"""Converts a card of version 1, giving it a program that does what the card did then."""

from collections.abc import Callable
from typing import Any

from msgspec import convert, json
from msgspec.structs import replace

from games.core.game import AnyGame
from games.core.language import text
from games.core.language.program import Program
from games.core.schema import NOTHING_KNOWN, ProgramText
from games.version1.battlegrounds import programs as battlegrounds
from games.version1.grammar import OldTextError
from games.version1.myth import cardtext as myth
from games.version1.mythrel import cardtext as mythrel

_PROGRAMS: dict[str, Callable[[Any], Program]] = {
    "mythrel": mythrel.program_of,
    "battlegrounds": battlegrounds.program_of,
    "myth": myth.program_of,
}


def with_old_program(game: AnyGame, card: Any) -> Any:
    """Return the card with its old program. A card that was manual stays wholly manual."""
    if game.key not in _PROGRAMS:
        return card
    schema: Any = game.schema
    manual = schema.manual_reason(card)
    try:
        english = card.language.write(_PROGRAMS[game.key](card), card.type)
        return schema.with_program_text(card, ProgramText(english, manual))
    except OldTextError as error:
        return schema.with_program_text(card, ProgramText("", str(error), card.text))
    except text.NotUnderstood:
        # Version 1 read the text as something senseless, which today's language cannot express.
        return replace(schema.compile(card, NOTHING_KNOWN), sample=card.sample)


def stored_card(game: AnyGame, stored: dict[str, Any]) -> Any:
    """Convert a stored card, dropping its compiled effects, which are no longer fields."""
    card = convert(stored, game.schema.card_type)
    return with_old_program(game, replace(card, manual="")) if game.key in _PROGRAMS else card


def stored_card_text(game: AnyGame, stored: str) -> str:
    return json.encode(stored_card(game, json.decode(stored))).decode()
