"""Finds a game's turning points from its public totals. docs/matches.md gives the rule."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

MOST = 5
#: A turn must move the lead by this share of the totals' whole range.
LEAST_SHARE = 0.15


@dataclass(frozen=True)
class SideTotals:
    name: str
    #: Its main total after each step.
    totals: list[int]


@dataclass(frozen=True)
class TurningPoint:
    move: int
    words: str


@dataclass(frozen=True)
class _Candidate:
    point: TurningPoint
    weight: float
    takes_lead: bool


def find_turning_points(
    total: str, sides: Sequence[SideTotals], turns: Sequence[int], left_out: Collection[int] = ()
) -> list[TurningPoint]:
    """Return the turning points in their order. The moves `left_out` are undos, or were undone."""
    moves = [move for move in range(1, len(turns)) if move not in left_out]
    every = [side.totals[move] for side in sides for move in (0, *moves)]
    least = (max(every) - min(every)) * LEAST_SHARE
    found = list(_candidates(total, sides, turns, moves))
    last_lead = next((each for each in reversed(found) if each.takes_lead), None)
    large = [each for each in found if each.weight >= least or each is last_lead]
    large.sort(key=lambda each: (each is last_lead, each.weight, each.point.move), reverse=True)
    return sorted((each.point for each in large[:MOST]), key=lambda point: point.move)


def _candidates(
    total: str, sides: Sequence[SideTotals], turns: Sequence[int], moves: Sequence[int]
) -> Iterator[_Candidate]:
    """Yield one for each turn that changes the gap between two sides."""
    leader = _leader(sides, 0)
    # The move that ends a turn belongs to that turn.
    for _, grouped in groupby(moves, lambda move: turns[move - 1]):
        turn = list(grouped)
        start, end = turn[0] - 1, turn[-1]
        swing, now = _swing(sides, start, end), _leader(sides, end)
        if now and leader and now is not leader:
            move = next(move for move in turn if _leader(sides, move) is now)
            first, second, *_ = sorted((side.totals[move] for side in sides), reverse=True)
            words = f"The lead goes to {now.name}, {first} to {second}."
            yield _Candidate(TurningPoint(move, words), 2 * swing, takes_lead=True)
        elif swing:
            move = max(turn, key=lambda move: _swing(sides, move - 1, move))
            side = max(sides, key=lambda side: abs(side.totals[end] - side.totals[start]))
            was, has = side.totals[start], side.totals[end]
            way = "up" if has > was else "down"
            words = f"{side.name}: {total} {way} from {was} to {has} in one turn."
            yield _Candidate(TurningPoint(move, words), swing, takes_lead=False)
        leader = now or leader


def _leader(sides: Sequence[SideTotals], move: int) -> SideTotals | None:
    best = max(side.totals[move] for side in sides)
    first, *level = (side for side in sides if side.totals[move] == best)
    return None if level else first


def _swing(sides: Sequence[SideTotals], start: int, end: int) -> int:
    """Return the most that any side has gained on another between two moves."""
    changes = [side.totals[end] - side.totals[start] for side in sides]
    return max(changes) - min(changes)
