"""Converts Mythic Challenge's values: a field that nobody controlled had the controller -1."""

from typing import Any

from games.core.events import GameEvent, ValuesSet
from games.core.state import State


def convert_events(old: State[Any], events: list[GameEvent[Any]]) -> list[GameEvent[Any]]:
    return [
        ValuesSet(event.scope, event.id, event.values | {"controller": None})
        if isinstance(event, ValuesSet) and event.values.get("controller") == -1
        else event
        for event in events
    ]
