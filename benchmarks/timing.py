"""Times calls and summarises the times."""

import time
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def time_call(call: Callable[..., T], *arguments: object) -> tuple[T, float, float]:
    """Return the call's result, its milliseconds on the clock, and those of the processor."""
    start, cpu = time.perf_counter(), time.process_time()
    result = call(*arguments)
    return result, 1000 * (time.perf_counter() - start), 1000 * (time.process_time() - cpu)


def percentile(values: Iterable[float], percent: int) -> float:
    ordered = sorted(values)
    return ordered[min(percent * len(ordered) // 100, len(ordered) - 1)]
