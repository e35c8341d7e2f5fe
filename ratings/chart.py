"""The coordinates of a rating chart, as percentages so that it fits any screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

MAX_POINTS = 400
MAX_GRID_GAPS = 5


@dataclass(frozen=True)
class RatingChart:
    #: The line, as an SVG `points` attribute.
    line: str
    #: Each grid line's rating and height.
    grid: list[tuple[int, str]]
    #: The height of the line's last point.
    end: str


def build_chart(ratings: Sequence[float]) -> RatingChart:
    """Build the chart from the starting rating and the rating after each match."""
    low, high = min(ratings), max(ratings)
    steps = (digit * 10**power for power in count() for digit in (5, 10, 20))
    step = next(step for step in steps if ceil(high / step) - floor(low / step) <= MAX_GRID_GAPS)
    bottom = floor(low / step) * step
    top = max(ceil(high / step) * step, bottom + step)

    def height(rating: float) -> str:
        return f"{100 * (top - rating) / (top - bottom):.2f}"

    # A long history is thinned out, but keeps its first, last, highest and lowest points.
    last = len(ratings) - 1
    shown = {*range(0, last, last // MAX_POINTS + 1), last, *map(ratings.index, (low, high))}
    return RatingChart(
        line=" ".join(f"{100 * n / (last or 1):.2f},{height(ratings[n])}" for n in sorted(shown)),
        grid=[(rating, height(rating)) for rating in range(bottom, top + 1, step)],
        end=height(ratings[last]),
    )
