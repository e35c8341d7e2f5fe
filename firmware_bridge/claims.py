"""Finds the readings that end a round, and whether their totals are certain.

A reading holds the state after a press, so a round's final totals are those of the reading before
its `apply`. A claim depends only on those two readings, not on the order in which lines arrive.
"""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_bridge.protocol import CounterEvent, CounterLine
from firmware_bridge.totals import Totals


class RoundClaim(NamedTuple):
    """The totals with which a round seems to have ended. Unless `sure`, they are a guess."""

    totals: Totals
    sure: bool


def find_claim(line: CounterLine, previous: CounterLine | None, fresh: Totals) -> RoundClaim | None:
    """Return the claim if this line ended a round. `fresh` is a counter's starting totals."""
    if previous is None:
        return _across_gap(fresh, line, line.seq) if line.seq else None
    before = previous.totals
    if line.seq is None:
        return _from_totals_alone(before, line.totals, fresh)
    if previous.seq is None or previous.boot != line.boot or previous.seq >= line.seq:
        return _across_restart(before, line, line.seq)
    if line.seq > previous.seq + 1:
        return _across_gap(before, line, line.seq - previous.seq)
    if line.event is not CounterEvent.APPLY:
        return None
    return (
        RoundClaim(before, sure=True)
        if before.applied == line.totals
        else _guess(before, line.totals)
    )


def repeated_round(claim: RoundClaim, rounds: Sequence[Totals], counted: int) -> int | None:
    """Return the number of a round that the players already typed and this claim repeats."""
    told = claim.totals
    for number, totals in enumerate(rounds[counted:], start=counted + 1):
        same_blow = told.damage > 0 and (told.health, told.damage) == (totals.health, totals.damage)
        if told == totals or same_blow:
            return number
    return None


def is_next_round(claim: RoundClaim, rounds: Sequence[Totals], counted: int, health: int) -> bool:
    """Return whether the claim is certainly the next round. `health` is the team's health now."""
    told = claim.totals
    # Green and red on an empty counter is more often a slip of the hand than a round.
    if not (claim.sure and told.points and told.fits_a_counter and told.health == health):
        return False
    # After a typed round that did no damage, health cannot tell that round from the next.
    return not rounds or counted == len(rounds) or rounds[-1].damage > 0


def _across_gap(before: Totals, line: CounterLine, steps: int) -> RoundClaim | None:
    """Guess whether a round ended among `steps` lines, of which only the last arrived."""
    now = line.totals
    if line.event is CounterEvent.SET:
        return _guess(before, before.applied) if steps > 1 else None
    # An apply takes one line, and each point that is on the counter now another.
    room_for_apply = steps > now.points
    return _guess(before, now) if room_for_apply or now.health < before.health else None


def _across_restart(before: Totals, line: CounterLine, seq: int) -> RoundClaim | None:
    """Guess whether a round ended in the lines that were lost before a restart."""
    if _may_have_applied(before, line.totals) and line.event is not CounterEvent.SET:
        return _guess(before, line.totals)
    return _across_gap(before, line, seq) if seq else None


def _from_totals_alone(before: Totals, now: Totals, fresh: Totals) -> RoundClaim | None:
    if before.points and now == before.applied:
        # Without damage, a restart or the taking back of one point would look the same.
        return RoundClaim(before, sure=before.damage > 0 or (before.points > 1 and now != fresh))
    # Some sketches print the new health first, and the zeros on a line of their own.
    if before.damage and now == before._replace(health=before.applied.health):
        return RoundClaim(before, sure=True)
    if before.damage and now == Totals(0, 0, before.health) and now != fresh:
        return None
    one_taken_back = now.points == before.points - 1 and now.health == before.health
    return _guess(before, now) if _may_have_applied(before, now) and not one_taken_back else None


def _may_have_applied(before: Totals, now: Totals) -> bool:
    fewer = now.attack < before.attack or now.defense < before.defense
    return now.health < before.health or (now.health == before.health and fewer)


def _guess(before: Totals, now: Totals) -> RoundClaim:
    """Guess the totals: the last defense seen, and the attack that explains the lost health."""
    lost = before.health - now.health
    attack = before.defense + lost if lost > 0 else min(before.attack, before.defense)
    return RoundClaim(before._replace(attack=attack), sure=False)
