"""The chart of each seat's total during a replay, as points for an SVG."""

from dataclasses import dataclass

from matches.replay import TotalsHistory

WIDTH, HEIGHT, MARGIN = 600, 140, 6


@dataclass(frozen=True)
class ReplayChart:
    total: str
    low: int
    high: int
    #: The `points` of each seat's polyline, with its name.
    lines: list[tuple[str, str]]


def build_chart(history: TotalsHistory, names: tuple[str, ...]) -> ReplayChart:
    low = min(0, *(min(totals) for totals in history.totals))
    high = max(low + 1, *(max(totals) for totals in history.totals))
    across = WIDTH / max(1, len(history.turns) - 1)
    down = (HEIGHT - 2 * MARGIN) / (high - low)

    def points(totals: list[int]) -> str:
        return " ".join(
            f"{step * across:.1f},{MARGIN + (high - total) * down:.1f}"
            for step, total in enumerate(totals)
        )

    lines = [(name, points(totals)) for name, totals in zip(names, history.totals, strict=True)]
    return ReplayChart(history.total, low, high, lines)
