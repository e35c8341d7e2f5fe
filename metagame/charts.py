"""The sizes of what the pages draw, as percentages so that it fits any screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from metagame.counting import Record
from metagame.selectors.trends import TrendPoint


@dataclass(frozen=True)
class TrendColumn:
    point: TrendPoint
    x: str
    y: str
    width: str
    height: str


@dataclass(frozen=True)
class TrendChart:
    columns: list[TrendColumn]
    #: The share at the top of the chart.
    top: float

    @property
    def first(self) -> TrendPoint:
        return self.columns[0].point

    @property
    def last(self) -> TrendPoint:
        return self.columns[-1].point


def trend_charts(trends: Sequence[Sequence[TrendPoint]]) -> list[TrendChart]:
    """Return a chart for each archetype, all to one scale. One period alone shows no trend."""
    if not trends or len(trends[0]) < 2:
        return []
    highest = max(point.share for points in trends for point in points)
    top, step = max(1, ceil(round(highest * 10, 9))) / 10, 100 / len(trends[0])

    def column(place: int, point: TrendPoint) -> TrendColumn:
        height = 100 * point.share / top
        sizes = (place + 0.12) * step, 100 - height, 0.76 * step, height
        return TrendColumn(point, *(f"{size:.2f}%" for size in sizes))

    return [TrendChart([column(*each) for each in enumerate(points)], top) for points in trends]


def lean(record: Record) -> str:
    """Return the class that colours a matchup. It is "sure" if chance would seldom explain it."""
    decided = Record(record.wins, record.losses).win_rate
    if decided is None or abs(decided.value - 0.5) < 0.05:
        return "even"
    tone = "good" if decided.value > 0.5 else "bad"
    return tone if decided.low <= 0.5 <= decided.high else f"{tone} sure"
