"""Events and snapshots as JSON text."""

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
            event.values = _typed(game, event.scope, event.values)
    return events


def decode_snapshot(game: Game[CardT], text: str) -> Snapshot[CardT]:
    saved: Snapshot[CardT] = _decoders(game.schema.card_type)[1].decode(text)
    saved.values = _typed(game, "game", saved.values)
    for seat in saved.seats:
        seat.values = _typed(game, "seat", seat.values)
    for piece in (piece for zone in saved.zones for piece in zone.pieces if piece.values):
        piece.values = _typed(game, "piece", piece.values)
    return saved


def _typed(game: Game[Any], scope: str, values: dict[str, Any]) -> Any:
    """The values as the rules wrote them: JSON gives lists and dictionaries for all else."""
    return convert(values, getattr(game.rules.value_types, scope))


@cache
def _decoders(card_type: type[CardData]) -> tuple[json.Decoder[Any], json.Decoder[Any]]:
    events: Any = GameEvent
    snapshot: Any = Snapshot
    return json.Decoder(list[events[card_type]]), json.Decoder(snapshot[card_type])
