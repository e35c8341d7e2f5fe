"""Converts the events of a game stored by version 1.

Each step keeps its events, in today's format. After them come new events for the facts that today's
rules need and that version 1 stored in another way.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from msgspec import convert, json
from msgspec.structs import replace

from games.core import events as e
from games.core import log
from games.core.definitions import write_definition
from games.core.game import AnyGame
from games.core.history import GameStep, StepKind, replay_positions
from games.core.messages import Message
from games.core.notation import quote
from games.core.setup import Setup
from games.core.state import State
from games.version1 import challenge
from games.version1.battlegrounds import values as battlegrounds
from games.version1.cards import stored_card
from games.version1.mythrel import values as mythrel

#: Takes the position after a step, with its values as they were stored, and that step's events.
_Converter: TypeAlias = Callable[[State[Any], list[e.GameEvent[Any]]], list[e.GameEvent[Any]]]
_CONVERTERS: dict[str, _Converter] = {
    "mythrel": mythrel.convert_events,
    "battlegrounds": battlegrounds.convert_events,
    "challenge": challenge.convert_events,
}
_UNCHANGED: Any = e.ZoneOpened | e.CardDrawn | e.CardShuffledIn | e.CardMoved | e.CardRevealed
_UNCHANGED |= e.ValuesSet | e.DiceRolled


def read_events(game: AnyGame, text: str) -> list[e.GameEvent[Any]]:
    """Decode stored events, leaving their values as they were stored."""
    return [_event(game, row) for row in json.decode(text)]


def _event(game: AnyGame, row: list[Any]) -> e.GameEvent[Any]:
    match row:
        case ["say", text, audience]:
            only = None if audience == e.EVERYONE else audience
            return Message(log.TEXT, details=(text,), audience=only)
        case ["end", winners, tied, reason]:
            return e.GameEnded(tuple(winners), tuple(tied), (Message(log.TEXT, details=(reason,)),))
        case ["define", card]:
            return e.CardDefined(stored_card(game, card))
    event: e.GameEvent[Any] = convert(row, _UNCHANGED)
    return event


def converted_steps(
    game: AnyGame, setup: Setup, steps: Sequence[GameStep[Any]]
) -> Iterator[GameStep[Any]]:
    """Yield the steps in today's format. `steps` hold the events from `read_events`."""
    for step, old in zip(steps, replay_positions(setup, steps), strict=True):
        events = step.events
        if game.key in _CONVERTERS and step.kind is not StepKind.UNDO:
            events = _CONVERTERS[game.key](old, events)
        yield replace(step, line=_line(game, setup, step), events=events)


def _line(game: AnyGame, setup: Setup, step: GameStep[Any]) -> str:
    """Return the step's line, adding the card's program to a `define` line."""
    if step.kind is not StepKind.DEFINE or step.seat is None:
        return step.line
    card = next(event.card for event in step.events if isinstance(event, e.CardDefined))
    return f"{quote(setup.seats[step.seat])}: define {write_definition(game.schema, card)}"
