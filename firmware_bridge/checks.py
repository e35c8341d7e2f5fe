"""Compares a counter with the recorded game, and finds the presses that would correct it."""

from dataclasses import dataclass
from typing import NamedTuple

from firmware_bridge.totals import MAX_POINTS, Chord, Totals


class Press(NamedTuple):
    chord: Chord
    times: int


class TotalDifference(NamedTuple):
    total: str
    counter: int
    record: int


@dataclass(frozen=True)
class CounterCheck:
    #: What the counter should show.
    target: Totals
    #: None if no presses can correct it, since no button raises health.
    presses: list[Press] | None
    differences: list[TotalDifference]


def presses_between(now: Totals, target: Totals) -> list[Press] | None:
    """Return the fewest presses that turn `now` into `target`, or None if none can."""
    lost = now.health - target.health
    ways = []
    if lost == 0:
        ways.append(_point_presses(now, target))
    if lost >= 0 and 0 <= now.defense + lost <= MAX_POINTS:
        ready = now if now.damage == lost else now._replace(attack=now.defense + lost)
        ways.append(
            [
                *_point_presses(now, ready),
                Press(Chord.APPLY, 1),
                *_point_presses(ready.applied, target),
            ]
        )
    return min(ways, key=lambda way: sum(press.times for press in way), default=None)


def check_cards(
    counter: Totals, ended_with: Totals | None, record: Totals, last_round: Totals | None
) -> CounterCheck:
    """Compare a counter with a game whose cards are recorded.

    The counter may end a round a moment before or after the table does, which is not a difference.
    `ended_with` is given if the counter's latest reading ended a round.
    """
    if ended_with and _is_ahead(counter, ended_with, record):
        return _check(counter, record.applied, counter, record.applied)
    if last_round and _is_behind(counter, record, last_round):
        return _check(counter, record, counter.applied, Totals(0, 0, record.health))
    return _check(counter, record, counter, record)


def check_health(counter: Totals, health: int) -> CounterCheck:
    """Compare only health. With no cards recorded, the hall does not know the round's points."""
    target = counter._replace(health=health)
    return _check(counter, target, counter, target)


def _is_ahead(counter: Totals, ended_with: Totals, record: Totals) -> bool:
    if not record.points or counter.points:
        return False
    same_round = ended_with.health == record.health and counter.health < record.health
    return same_round or ended_with == record or (record.damage > 0 and counter == record.applied)


def _is_behind(counter: Totals, record: Totals, last_round: Totals) -> bool:
    if counter == record or not counter.points or counter.health != last_round.health:
        return False
    return last_round.damage > 0 or counter == last_round


def _check(counter: Totals, target: Totals, told: Totals, recorded: Totals) -> CounterCheck:
    rows = map(TotalDifference, Totals._fields, told, recorded)
    differences = [row for row in rows if row.counter != row.record]
    return CounterCheck(target, presses_between(counter, target), differences)


def _point_presses(now: Totals, target: Totals) -> list[Press]:
    attack, defense = target.attack - now.attack, target.defense - now.defense
    presses = [
        Press(Chord.MORE_ATTACK if attack > 0 else Chord.LESS_ATTACK, abs(attack)),
        Press(Chord.MORE_DEFENSE if defense > 0 else Chord.LESS_DEFENSE, abs(defense)),
    ]
    return [press for press in presses if press.times]
