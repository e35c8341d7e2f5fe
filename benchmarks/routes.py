"""Whether any page, API list or write is slower in a hall with years of history.

    python -m benchmarks.routes [--matches 100000] [--only REGEX] [--queries 1]
    DATABASE_URL=postgres://... python -m benchmarks.routes

Three halls hold the security tests' world, on top of no history, of enough to fill the pages of
the lists, and of `--matches`. Each request in those tests' table of every route goes through the
whole of Django in each hall in turn, and is rolled back, as is each periodic task. No list is
shared. The best of `--times` counts, and a request that misses is timed three times as often again.

A list that shows more rows takes longer. So where the answer has grown, the hall with full pages
is the measure. `--queries` shows the slowest queries of each miss. Exit 1: a request missed.
"""

import gc
import multiprocessing
import re
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from statistics import median
from typing import Any, NamedTuple

from benchmarks import read_options
from tests.security.table import TABLE
from tests.security.table.rows import Row

FULL_PAGES, MOST = 10_000, 1.2


class Timing(NamedTuple):
    ms: float
    length: int
    #: The slowest, each with its milliseconds.
    queries: list[tuple[float, str]]


def run_hall(matches: int, pipe: Connection) -> None:
    """Make a hall in this process, and time each request that is sent down the pipe."""
    import benchmarks.scratch  # noqa: F401

    # isort: split
    from django.conf import settings
    from django.db import connection, transaction

    from accounts.actors import SYSTEM
    from benchmarks.history import analyze, create_history
    from config.celery import app
    from hall.background import PERIODIC_TASKS
    from ratings.services.rating import rebuild_ratings
    from tests.security.calling import Sender, someone, undone
    from tests.security.world import World

    settings.ALLOWED_HOSTS, settings.SENDS_EMAIL = ["*"], True
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    create_history(matches)
    rebuild_ratings(by=SYSTEM)
    with transaction.atomic():
        sender, queries = Sender(World()), []
    analyze()
    gc.freeze()

    def note(execute: Callable[..., Any], sql: str, *more: Any) -> Any:
        start = time.perf_counter()
        try:
            return execute(sql, *more)
        finally:
            queries.append((1000 * (time.perf_counter() - start), sql))

    app.loader.import_default_modules()
    # A backup copies every row.
    pipe.send(sorted(name for name in PERIODIC_TASKS if not name.startswith("backups")))
    while row := pipe.recv():
        queries.clear()
        with undone(), connection.execute_wrapper(note):
            start = time.perf_counter()
            if isinstance(row, Row):
                length = len(sender.send(row, someone(row.who)).getvalue())
            else:
                length = len(str(app.tasks[row]()))
            ms = 1000 * (time.perf_counter() - start)
        pipe.send(Timing(ms, length, sorted(queries, reverse=True)[:3]))


def time_in_turn(row: Row | str, halls: list[Connection], times: int) -> list[Timing]:
    rounds = [[hall.send(row) or hall.recv() for hall in halls] for _ in range(times)]
    return [min(timings) for timings in zip(*rounds, strict=True)]


def slowdown(empty: Timing, full: Timing, old: Timing) -> float:
    return old.ms / (full if full.length > 1.05 * empty.length else empty).ms


def main() -> None:
    options = read_options(__doc__, matches=100_000, times=4, only="", queries=0)
    context, halls, processes = multiprocessing.get_context("spawn"), [], []
    for matches in (0, FULL_PAGES, options.matches):
        ours, theirs = context.Pipe()
        processes.append(context.Process(target=run_hall, args=(matches, theirs), daemon=True))
        processes[-1].start()
        theirs.close()
        halls.append(ours)
    *_, tasks = (hall.recv() for hall in halls)
    print(f"{'ms':<64}{'none':>8}{FULL_PAGES:>8,}{options.matches:>9,}{'times':>7}")
    ratios = []
    for row in (row for row in [*TABLE, *tasks] if re.search(options.only, str(row))):
        timings = time_in_turn(row, halls, options.times)
        if slowdown(*timings) > MOST:
            timings = time_in_turn(row, halls, 3 * options.times if timings[-1].ms < 300 else 1)
        ratios.append(slowdown(*timings))
        if ratios[-1] > MOST:
            figures = "".join(f"{timing.ms:>8.1f}" for timing in timings)
            print(f"{str(row)[:63]:<64}{figures}{ratios[-1]:>8.2f}", flush=True)
            for ms, sql in timings[-1].queries if options.queries else ():
                print(f"    {ms:.1f} ms: {sql[:40]} … {sql.partition(' FROM ')[2][:600]}")
    for hall, process in zip(halls, processes, strict=True):
        hall.send(None)
        process.join()
    missed = sum(ratio > MOST for ratio in ratios)
    print(f"{missed} of {len(ratios)} requests missed {MOST}. The median is {median(ratios):.2f}.")
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
