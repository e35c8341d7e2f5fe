"""Converts a creature's stored stats to its printed stats plus lasting changes."""

from typing import Any

from games.core.effect_state import LastingChange
from games.core.events import ChangesSet, GameEvent, ValuesSet
from games.core.pieces import Piece
from games.core.state import State

_KEYWORDS = ("blocker", "swift", "ward", "toxic", "frost")
_DERIVED = {"attack", "defense", *_KEYWORDS}


def convert_events(old: State[Any], events: list[GameEvent[Any]]) -> list[GameEvent[Any]]:
    sets = (event for event in events if isinstance(event, ValuesSet) and event.scope == "piece")
    ids = dict.fromkeys(event.id for event in sets if _DERIVED & event.values.keys())
    changed = [piece for id in ids if (piece := old.pieces.get(id)) and piece.zone.name == "field"]
    return [*events, *(ChangesSet("piece", piece.id, _changes(piece)) for piece in changed)]


def _changes(piece: Piece[Any]) -> tuple[LastingChange, ...]:
    card, values = piece.card, piece.values
    added = {"attack": values["attack"] - (card.attack or 0)}
    added["defense"] = values["defense"] - (card.defense or 1)
    changes = [LastingChange("add", stat, amount) for stat, amount in added.items() if amount]
    for word in _KEYWORDS:
        if (has := bool(values.get(word))) != (word in card.printed_keywords):
            changes.append(LastingChange("keyword", word, int(has)))
    return tuple(changes)
