"""Times calls and summarises the times."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
TIMES_HEADER = f"{'ms':<34}   median      p95    worst  CPU p95"


def time_call(call: Callable[..., T], *arguments: object) -> tuple[T, float, float]:
    """Return the call's result, its milliseconds on the clock, and those of the processor."""
    start, cpu = time.perf_counter(), time.process_time()
    result = call(*arguments)
    return result, 1000 * (time.perf_counter() - start), 1000 * (time.process_time() - cpu)


def percentile(values: Iterable[float], percent: int) -> float:
    ordered = sorted(values)
    return ordered[min(percent * len(ordered) // 100, len(ordered) - 1)]


def print_times(label: str, times: Iterable[Sequence[float]]) -> float:
    """Print a row under `TIMES_HEADER` for clock and processor times. Return the clock's p95."""
    clock, cpu = zip(*times, strict=True)
    figures = percentile(clock, 50), percentile(clock, 95), max(clock), percentile(cpu, 95)
    print(f"{label:<34}", *(f"{figure:>8.1f}" for figure in figures))
    return figures[1]


def report_target(what: str, figure: float, most: float | None) -> bool:
    """Print a figure beside its target, if it has one, and return whether it is met."""
    met = most is None or figure <= most
    verdict = "" if most is None else f"   target {most:<6}{'met' if met else 'MISSED'}"
    print(f"{what:<26}{round(figure, 2):>8}{verdict}")
    return met
