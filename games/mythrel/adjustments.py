"""Applies a judge's `adjust` to a creature or a player."""

from typing import Any

from games.core import pieces
from games.core.effect_state import LastingChange
from games.core.language.stats import add_changes, refresh_stats
from games.mythrel.actions import ACTIONS
from games.mythrel.cards import KEYWORDS
from games.mythrel.position import Creature, State, Target
from games.mythrel.turns import deal_poison_damage


def adjust(state: State, holder: Target, key: str, value: int) -> None:
    held: Any = holder.values
    if isinstance(holder, pieces.Piece) and key in ("attack", "defense"):
        _change(state, holder, LastingChange("add", key, value - held[key]))
    elif isinstance(holder, pieces.Piece) and key.title() in KEYWORDS:
        _change(state, holder, LastingChange("keyword", key, int(value > 0)))
    elif isinstance(holder, pieces.Piece) and value and not held.get(key):
        _afflict(state, holder, key, value)
    else:
        adjusted: Any = {key: value}
        state.set(holder, adjusted)


def _change(state: State, creature: Creature, change: LastingChange) -> None:
    add_changes(state, creature, [change])
    refresh_stats(ACTIONS, state, [creature])


def _afflict(state: State, creature: Creature, key: str, value: int) -> None:
    """Set a status. Before its controller's first move, it counts as given before the turn."""
    late = state.values.get("quiet") and creature.zone.seat == state.values["active"]
    adjusted: Any = {"thawing" if late and key == "frozen" else key: value}
    state.set(creature, adjusted)
    if late and key == "poisoned":
        deal_poison_damage(state, creature)
