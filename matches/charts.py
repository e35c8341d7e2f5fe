"""The lines of a replay's chart, in a box 600 wide and 140 high."""

from dataclasses import dataclass

from matches.replay import Course

WIDTH, HEIGHT, MARGIN = 600, 140, 6


@dataclass(frozen=True)
class Chart:
    total: str
    low: int
    high: int
    #: The `points` of each seat's polyline, with its name.
    lines: list[tuple[str, str]]


def chart_of(course: Course, names: tuple[str, ...]) -> Chart:
    low = min(0, *(min(totals) for totals in course.totals))
    high = max(low + 1, *(max(totals) for totals in course.totals))
    across = WIDTH / max(1, len(course.turns) - 1)
    down = (HEIGHT - 2 * MARGIN) / (high - low)

    def points(totals: list[int]) -> str:
        return " ".join(
            f"{step * across:.1f},{MARGIN + (high - total) * down:.1f}"
            for step, total in enumerate(totals)
        )

    lines = [(name, points(totals)) for name, totals in zip(names, course.totals, strict=True)]
    return Chart(course.total, low, high, lines)
