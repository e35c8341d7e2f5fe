"""A counter against the record: where they differ, and the presses that would mend it."""

from dataclasses import dataclass
from typing import NamedTuple

from firmware_bridge.totals import MAX_POINTS, Chord, Totals


class Press(NamedTuple):
    chord: Chord
    times: int


class Difference(NamedTuple):
    total: str
    counter: int
    record: int


@dataclass(frozen=True)
class Check:
    #: What the counter should show.
    target: Totals
    #: None where no presses can mend it: nothing raises health.
    presses: list[Press] | None
    differences: list[Difference]


def presses_between(now: Totals, target: Totals) -> list[Press] | None:
    """The fewest presses from one to the other."""
    lost = now.health - target.health
    ways = []
    if lost == 0:
        ways.append(_points(now, target))
    if lost >= 0 and 0 <= now.defense + lost <= MAX_POINTS:
        ready = now if now.damage == lost else now._replace(attack=now.defense + lost)
        ways.append([*_points(now, ready), Press(Chord.APPLY, 1), *_points(ready.applied, target)])
    return min(ways, key=lambda way: sum(press.times for press in way), default=None)


def check_cards(
    counter: Totals, ended_with: Totals | None, record: Totals, last_round: Totals | None
) -> Check:
    """The counter may end a round a moment before the table does, or after it. Neither is a fault.

    `ended_with` is given if the counter's latest reading ended a round.
    """
    if ended_with and _is_ahead(counter, ended_with, record):
        return _check(counter, record.applied, counter, record.applied)
    if last_round and _is_behind(counter, record, last_round):
        return _check(counter, record, counter.applied, Totals(0, 0, record.health))
    return _check(counter, record, counter, record)


def check_health(counter: Totals, health: int) -> Check:
    """With no cards recorded, the round's points are the counter's own affair."""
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


def _check(counter: Totals, target: Totals, told: Totals, recorded: Totals) -> Check:
    rows = map(Difference, Totals._fields, told, recorded)
    differences = [row for row in rows if row.counter != row.record]
    return Check(target, presses_between(counter, target), differences)


def _points(now: Totals, target: Totals) -> list[Press]:
    attack, defense = target.attack - now.attack, target.defense - now.defense
    presses = [
        Press(Chord.MORE_ATTACK if attack > 0 else Chord.LESS_ATTACK, abs(attack)),
        Press(Chord.MORE_DEFENSE if defense > 0 else Chord.LESS_DEFENSE, abs(defense)),
    ]
    return [press for press in presses if press.times]
