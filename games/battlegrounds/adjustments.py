"""Applies a judge's `adjust` to a card in play."""

from games.battlegrounds import refusals as no
from games.battlegrounds.defeats import ACTIONS
from games.battlegrounds.position import Piece, State
from games.battlegrounds.terms import AIRBORNE, STEALTH
from games.core.effect_state import THIS_TURN, Expiry, LastingChange
from games.core.language.phrases import Stat
from games.core.language.stats import add_changes, refresh_stats

_NAMES = {
    "health": Stat.DEFENSE.value,
    "bonus": Stat.ATTACK.value,
    AIRBORNE: AIRBORNE,
    STEALTH: STEALTH,
}
#: The values that stand for lasting changes, each with what it changes and for how long.
CHANGES: dict[str, tuple[str, Expiry | None]] = {
    f"{span}_{key}": (name, expiry)
    for span, expiry in (("extra", None), ("turn", THIS_TURN))
    for key, name in _NAMES.items()
}


def value_of(piece: Piece, key: str) -> int:
    """Return an adjustable value. A keyword is 1 if it was last given, and -1 if last taken."""
    changes = _changes_for(piece, key)
    if changes and changes[-1].kind == "keyword":
        return 1 if changes[-1].amount else -1
    return sum(change.amount for change in changes)


def adjust(state: State, piece: Piece, key: str, value: int) -> None:
    if "damage" not in piece.values:
        raise no.NO_HEALTH.refusal(piece.card)
    name, expiry = CHANGES[key]
    old = _changes_for(piece, key)
    state.set_changes(piece, [change for change in piece.changes if change not in old])
    if value and name in (AIRBORNE, STEALTH):
        add_changes(state, piece, [LastingChange("keyword", name, int(value > 0), expiry)])
    elif value:
        add_changes(state, piece, [LastingChange("add", name, value, expiry)])
    refresh_stats(ACTIONS, state, [piece])


def _changes_for(piece: Piece, key: str) -> list[LastingChange]:
    changes = (change for change in piece.changes if change.kind in ("add", "keyword"))
    return [change for change in changes if (change.name, change.expiry) == CHANGES[key]]
