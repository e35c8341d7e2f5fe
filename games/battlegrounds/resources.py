"""Stamina, gold, honor and the magic cache."""

from typing import Any

from games.battlegrounds import log
from games.battlegrounds.position import Player, State, has_mage
from games.battlegrounds.terms import ANY_MAGIC, MAGIC, MAGIC_KINDS, UPKEEP
from games.core.language.board import Amounts

#: Stamina, gold and honor stop here.
CEILING = 20


def can_afford(player: Player, amounts: Amounts) -> bool:
    values: Any = player.values
    magic = short = 0
    for name, count in amounts:
        if name in MAGIC:
            magic += count
            if name != ANY_MAGIC and count > values[name]:
                short += count - values[name]
        elif count > values[name]:
            return False
    return not magic or (short <= values[ANY_MAGIC] and magic <= sum([values[k] for k in MAGIC]))


def pay(state: State, player: Player, amounts: Amounts) -> None:
    """Pay a cost, using magic of any kind last. A forced move pays what it can."""
    if not amounts:
        return
    had: Any = player.values
    left: Any = {}
    for name, count in amounts:
        purses = [name, ANY_MAGIC] if name in MAGIC else [name]
        if name == ANY_MAGIC:
            purses = [*sorted(MAGIC_KINDS, key=lambda kind: -left.get(kind, had[kind])), ANY_MAGIC]
        for purse in purses:
            if (taken := min(count, left.get(purse, had[purse]))) > 0:
                left[purse] = left.get(purse, had[purse]) - taken
                count -= taken
    state.set(player, left)
    take_overflow(state, player)


def describe_holdings(player: Player, amounts: Amounts) -> str:
    """Return, in words, what the player has of the resources that a cost asks for."""
    values: Any = player.values
    held = [f"{values[name]} {name}" for name, _ in amounts if name not in MAGIC]
    if any(name in MAGIC for name, _ in amounts):
        held += [f"{values[kind]} {kind}" for kind in MAGIC if values[kind]] or ["no magic"]
    return ", ".join(held)


def gain(state: State, player: Player, resource: str, amount: int, source: str) -> int:
    """Change one of a player's totals, and return by how much it really changed."""
    had: int = player.values[resource]  # type: ignore[literal-required]
    if amount < 0:
        has = max(0, had + amount)
    elif resource not in MAGIC:
        has = max(had, min(CEILING, had + amount))
        in_own_upkeep = state.values["phase"] == UPKEEP and state.values["active"] == player.id
        if has < had + amount and in_own_upkeep:
            _hold_overflow(state, player, resource, had + amount - has)
    elif has_mage(player):
        has = had + amount
    else:
        state.log(log.NO_MAGE, source, player.id)
        return 0
    if has != had:
        total: Any = {resource: has}
        state.set(player, total)
        kind = log.GAINS if has > had else log.LOSES
        state.log(kind, source, player.id, abs(has - had), (resource, has))
    if has < had:
        take_overflow(state, player)
    return has - had


def _hold_overflow(state: State, player: Player, resource: str, amount: int) -> None:
    """Keep income that exceeds the ceiling, since a player may pay their upkeep first."""
    held = dict(player.values.get("overflow", ()))
    held[resource] = held.get(resource, 0) + amount
    state.set(player, {"overflow": tuple(held.items())})


def take_overflow(state: State, player: Player) -> None:
    if not player.values.get("overflow"):
        return
    values: Any = player.values
    changed: Any = {}
    left = []
    for resource, held in player.values["overflow"]:
        if taken := max(0, min(held, CEILING - values[resource])):
            changed[resource] = values[resource] + taken
            state.log(log.COLLECTS, None, player.id, taken, (resource, changed[resource]))
        left += [(resource, held - taken)] if held > taken else []
    if changed:
        state.set(player, changed | {"overflow": tuple(left)})


def drop_overflow(state: State, player: Player, resource: str | None = None) -> None:
    held = player.values.get("overflow", ())
    if (kept := tuple(each for each in held if resource not in (None, each[0]))) != held:
        state.set(player, {"overflow": kept})
