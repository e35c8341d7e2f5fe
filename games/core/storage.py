"""Converts events and snapshots to and from JSON text."""

from functools import cache
from typing import Any

from msgspec import convert, json

from games.core.cards import CardData, CardT
from games.core.events import GameEvent, ValuesSet
from games.core.game import Game
from games.core.snapshots import Snapshot


def encode(value: object) -> str:
    return json.encode(value).decode()


def decode_events(game: Game[CardT], text: str) -> list[GameEvent[CardT]]:
    events: list[GameEvent[CardT]] = _decoders(game.schema.card_type)[0].decode(text)
    for event in events:
        if isinstance(event, ValuesSet):
            event.values = _with_declared_types(game, event.scope, event.values)
    return events


def decode_snapshot(game: Game[CardT], text: str) -> Snapshot[CardT]:
    saved: Snapshot[CardT] = _decoders(game.schema.card_type)[1].decode(text)
    saved.values = _with_declared_types(game, "game", saved.values)
    for seat in saved.seats:
        seat.values = _with_declared_types(game, "seat", seat.values)
    for piece in (piece for zone in saved.zones for piece in zone.pieces if piece.values):
        piece.values = _with_declared_types(game, "piece", piece.values)
    return saved


def _with_declared_types(game: Game[Any], scope: str, values: dict[str, Any]) -> Any:
    """Convert values from JSON's lists and dictionaries to the types that the rules declare."""
    return convert(values, getattr(game.rules.value_types, scope))


@cache
def _decoders(card_type: type[CardData]) -> tuple[json.Decoder[Any], json.Decoder[Any]]:
    events: Any = GameEvent
    snapshot: Any = Snapshot
    return json.Decoder(list[events[card_type]]), json.Decoder(snapshot[card_type])
