"""The graph of each side's total during a replay. Its places are percentages of its size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from matches.replay import TotalsHistory
from matches.turning_points import TurningPoint

#: The room above the highest total and below the lowest.
MARGIN = 6


@dataclass(frozen=True)
class ReplayChart:
    total: str
    #: Each side's name, and the `points` of its polyline.
    lines: list[tuple[str, str]]
    #: Each turning point, and how far along it is.
    turning_points: list[tuple[TurningPoint, str]]
    #: How far along each move with a comment is.
    comments: list[str]


def build_chart(
    history: TotalsHistory, turning_points: Sequence[TurningPoint], commented: Iterable[int]
) -> ReplayChart:
    low = min(0, *(min(side.totals) for side in history.sides))
    high = max(low + 1, *(max(side.totals) for side in history.sides))
    last = max(1, len(history.turns) - 1)

    def across(move: int) -> str:
        return f"{100 * move / last:.2f}"

    def points(totals: list[int]) -> str:
        """Leave out the points in the middle of a level stretch."""
        return " ".join(
            f"{across(move)},{MARGIN + (high - total) * (100 - 2 * MARGIN) / (high - low):.1f}"
            for move, total in enumerate(totals)
            if totals[max(move - 1, 0) : move + 2] != [total] * 3
        )

    return ReplayChart(
        history.total,
        [(side.name, points(side.totals)) for side in history.sides],
        [(point, across(point.move)) for point in turning_points],
        [across(move) for move in sorted(commented)],
    )
