"""A card as version 1 knew it, with the program that does what it did then."""

from collections.abc import Callable
from typing import Any

from msgspec import convert, json
from msgspec.structs import replace

from games.core.game import AnyGame
from games.core.language import text
from games.core.language.program import Program
from games.core.schema import NOTHING_KNOWN, ProgramText
from games.version1.battlegrounds import programs as battlegrounds
from games.version1.grammar import NotUnderstood
from games.version1.myth import programs as myth
from games.version1.mythrel import programs as mythrel

_PROGRAMS: dict[str, Callable[[Any], Program]] = {
    "mythrel": mythrel.program_of,
    "battlegrounds": battlegrounds.program_of,
    "myth": myth.program_of,
}


def as_it_was_read(game: AnyGame, card: Any) -> Any:
    """A card that was manual is so still, and whole: the players have applied all of its text."""
    if game.key not in _PROGRAMS:
        return card
    schema: Any = game.schema
    manual = schema.problem_beside_the_text(card)
    try:
        english = card.language.write(_PROGRAMS[game.key](card), card.type)
        return schema.with_understood(card, ProgramText(english, manual))
    except NotUnderstood as error:
        return schema.with_understood(card, ProgramText("", str(error), card.text))
    except text.NotUnderstood:
        # It was read as something that makes no sense, and that today's language cannot say.
        return replace(schema.compile(card, NOTHING_KNOWN), sample=card.sample)


def stored_card(game: AnyGame, stored: dict[str, Any]) -> Any:
    """Its compiled effects are no fields any more, and are dropped."""
    card = convert(stored, game.schema.card_type)
    return as_it_was_read(game, replace(card, manual="")) if game.key in _PROGRAMS else card


def stored_card_text(game: AnyGame, stored: str) -> str:
    return json.encode(stored_card(game, json.decode(stored))).decode()
