"""Events and snapshots as JSON text."""

from functools import cache
from typing import Any

from msgspec import json

from games.core.cards import Card, CardT
from games.core.events import Event
from games.core.snapshots import Snapshot


def encode(value: object) -> str:
    return json.encode(value).decode()


def decode_events(card_type: type[CardT], text: str) -> list[Event[CardT]]:
    events: list[Event[CardT]] = _decoders(card_type)[0].decode(text)
    return events


def decode_snapshot(card_type: type[CardT], text: str) -> Snapshot[CardT]:
    saved: Snapshot[CardT] = _decoders(card_type)[1].decode(text)
    return saved


@cache
def _decoders(card_type: type[Card]) -> tuple[json.Decoder[Any], json.Decoder[Any]]:
    events: Any = Event
    snapshot: Any = Snapshot
    return json.Decoder(list[events[card_type]]), json.Decoder(snapshot[card_type])
