"""Computes the stats of cards in play: the printed ones, then lasting changes, then auras.

The results are stored as values, so a replay shows them without calling a rule.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from games.core.effect_state import LastingChange, Until
from games.core.events import EVERYONE
from games.core.language import program as g
from games.core.language.board import FIELD, BoardActions, CardOrPlayer, CardStats, Piece, State
from games.core.language.context import MAX_NUMBER, Execution
from games.core.language.index import RuleIndex, index_of
from games.core.language.phrases import Stat
from games.core.work_limit import spend_work

#: A permanent change of one of these kinds replaces the earlier changes with the same name.
_OVERRULES = {"set": ("set", "add"), "keyword": ("keyword",), "limit": ("limit",)}
_COST = Stat.COST
_STAT_COUNTER = re.compile(r"([+-][0-9]+)/([+-][0-9]+)")


def in_play(state: State) -> list[Piece]:
    return [piece for seat in state.seats for piece in seat.zones[FIELD].pieces]


def refresh_stats(
    board: BoardActions, state: State, changed: Sequence[Piece] | None = None
) -> None:
    """Recompute the stats of these cards, or of all cards and players."""
    index = state.index or index_of(board, state)
    everything = changed is None or index.volatile
    worked = stats_before_auras(board, in_play(state) if everything else changed or ())
    if index.auras:
        spend_work(len(index.auras) * len(worked))
        _apply_auras(index, worked)
    for piece, numbers in worked.items():
        board.store_stats(state, piece, numbers)
    if everything:
        _restrict_the_rest(state, index, worked)


def stats_before_auras(board: BoardActions, cards: Sequence[Piece]) -> dict[Piece, CardStats]:
    worked = {}
    for piece in cards:
        if numbers := board.printed_stats(piece):
            worked[piece] = numbers
            if piece.changes:
                _apply_changes(numbers, piece.changes, board.least_number)
    return worked


def add_changes(state: State, thing: CardOrPlayer, changes: Sequence[LastingChange]) -> None:
    """Add lasting changes, merging each with the last one of its kind where possible."""
    kept = list(thing.changes)
    for change in changes:
        if change.kind == "add" and not change.amount:
            continue
        if kept and change.expiry is None and (overruled := _OVERRULES.get(change.kind)):
            kept = [c for c in kept if c.name != change.name or c.kind not in overruled]
        place = _place_to_merge(kept, change) if kept else None
        if place is None:
            kept.append(change)
        elif amount := max(-MAX_NUMBER, min(MAX_NUMBER, kept[place].amount + change.amount)):
            sources = tuple(dict.fromkeys(kept[place].sources + change.sources))
            kept[place] = replace(change, amount=amount, sources=sources)
        else:
            del kept[place]
    state.set_changes(thing, kept)


def _place_to_merge(kept: Sequence[LastingChange], change: LastingChange) -> int | None:
    for place in reversed(range(len(kept) if change.kind in ("add", "counter") else 0)):
        other = kept[place]
        if other.name == change.name and other.kind in (change.kind, "set"):
            # A gain does not undo a loss that stopped at the least number.
            alike = change.kind == "counter" or (other.amount > 0) == (change.amount > 0)
            same = other.kind == change.kind and other.expiry == change.expiry
            return place if same and alike else None
    return None


def in_force(change: LastingChange) -> bool:
    return change.expiry is None or change.expiry.until is not Until.NEXT_TURN_ENDS


def _apply_changes(numbers: CardStats, changes: Sequence[LastingChange], least: int) -> None:
    for change in changes:
        kind, name, amount = change.kind, change.name, change.amount
        if change.expiry and not in_force(change):
            continue
        if kind in ("add", "set") and name != _COST:
            base = getattr(numbers, name) if kind == "add" else 0
            setattr(numbers, name, max(least, min(MAX_NUMBER, base + amount)))
        elif kind == "keyword":
            numbers.keywords = numbers.keywords | {name} if amount else numbers.keywords - {name}
        elif kind == "limit":
            numbers.limits = _with_limits(numbers.limits, (name,))
        elif kind == "silence":
            numbers.keywords = frozenset()
        elif kind == "counter":
            attack, defense = _counter_numbers(name)
            numbers.attack += attack * amount
            numbers.defense += defense * amount


@cache
def _counter_numbers(name: str) -> tuple[int, int]:
    match = _STAT_COUNTER.fullmatch(name)
    return (int(match[1]), int(match[2])) if match else (0, 0)


def _with_limits(limits: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted({*limits, *more}))


def _apply_auras(index: RuleIndex, worked: dict[Piece, CardStats]) -> None:
    """Apply auras, keywords first, since "Airborne entities get +1 health" depends on them.

    An aura picks its cards by their stats without auras, so that none can undo its own cause. Stats
    are first set to numbers, then added to, and last set from other stats.
    """
    for source, _ in index.auras:
        source.run.worked = worked
    for source, aura in index.auras:
        for piece in affected_by(source.run, aura, worked) if aura.keywords or aura.limits else ():
            numbers = worked[piece]
            numbers.limits = _with_limits(numbers.limits, aura.limits)
            for gift in aura.keywords:
                if not _decided_by_effect(piece, gift.keyword):
                    word = {gift.keyword}
                    words = numbers.keywords
                    numbers.keywords = words - word if gift.lost else words | word
    steps = [
        (0 if isinstance(change, g.Add) else -1 if type(change.amount) is int else 1, *rest)
        for source, aura in index.auras
        if aura.numbers and (reached := affected_by(source.run, aura, worked))
        for change, amount in aura.numbers
        for rest in [(source.run, reached, change, amount)]
    ]
    for _, run, cards, change, amount in sorted(steps, key=lambda step: step[0]):
        by = amount(run)  # A static ability has one amount for all cards.
        for piece in cards:
            numbers, number = worked[piece], by
            if isinstance(change, g.Add):
                number = getattr(numbers, change.stat) + change.sign * by
            setattr(numbers, change.stat, min(MAX_NUMBER, number))
    for source, _ in index.auras:
        source.run.worked = None


def _decided_by_effect(piece: Piece, keyword: str) -> bool:
    """Return whether an effect gives or takes this keyword, which outranks any aura."""
    return any(c.kind == "keyword" and c.name == keyword and in_force(c) for c in piece.changes)


def affected_by(run: Execution[Any], aura: Any, among: Any) -> list[Any]:
    if aura.holds and not aura.holds(run):
        return []
    if aura.named:
        return [thing for thing in aura.named(run) if thing in among]
    return [thing for thing in among if aura.fits(run, thing)]


def _restrict_the_rest(state: State, index: RuleIndex, worked: dict[Piece, CardStats]) -> None:
    """Update the restrictions on players and on cards without stats."""
    limiting = [(source, aura) for source, aura in index.auras if aura.limits]
    rest: list[CardOrPlayer] = [*state.seats]
    rest += [piece for piece in in_play(state) if piece not in worked]
    for thing in rest:
        if limiting or thing.changes or thing.values.get("limits"):
            found = [c.name for c in thing.changes if c.kind == "limit" and in_force(c)]
            for source, aura in limiting:
                found += aura.limits if affected_by(source.run, aura, [thing]) else ()
            if (limits := tuple(sorted(set(found)))) != thing.values.get("limits", ()):
                state.set(thing, {"limits": limits})
    for seat in state.seats:
        if "limits" in seat.values and g.Restriction.HAND_REVEALED in seat.values["limits"]:
            for piece in seat.zones["hand"].pieces:
                if piece.named and piece.audience != EVERYONE:
                    state.show(piece, piece.card)
