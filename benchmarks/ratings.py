"""Correcting the oldest result of a ladder, and how long its ratings take to be right again.

    python -m benchmarks.ratings [--matches 100000]
    DATABASE_URL=postgres://... python -m benchmarks.ratings

All the matches are on one ladder. A time covers the correction and the worker's task, called in
this process; `benchmarks.load` times the same through a server. Exit 1: a check failed.
"""

import sys
from collections.abc import Callable

import benchmarks.scratch  # noqa: F401

# isort: split
from django.db import connection

from accounts.actors import SYSTEM
from benchmarks import read_options
from benchmarks.history import analyze, create_history
from benchmarks.timing import time_call
from matches.models import Match
from matches.scores import Score
from matches.services.results import report_result
from ratings.models import Rating
from ratings.services.rating import rebuild_ratings, update_ratings

TARGET_SECONDS = 10


def time_rating(what: str, work: Callable[[], int]) -> float:
    rated, ms, cpu = time_call(work)
    print(f"{what:<22} {ms / 1000:>7.3f} s  {cpu / 1000:>7.3f} s of CPU here  {rated:>7,} rated")
    return ms / 1000


def correct(match: Match) -> int:
    report_result(match.pk, Score((0, 2) if match.score.winner == 0 else (2, 0)), by=SYSTEM)
    return update_ratings()


def read_ladder() -> dict[int, float]:
    return dict(Rating.objects.values_list("player", "value"))


def main() -> None:
    options = read_options(__doc__, matches=100_000)
    create_history(options.matches, with_events=False)
    analyze()
    print(f"{Match.objects.count():,} matches, on {connection.display_name}")
    time_rating("Rating them all", lambda: rebuild_ratings(by=SYSTEM))
    before, ordered = read_ladder(), Match.objects.order_by("finished_at")
    time_rating("Correcting the latest", lambda: correct(ordered.last()))
    seconds = time_rating("Correcting the oldest", lambda: correct(ordered.first()))
    corrected = read_ladder()
    rebuild_ratings(by=SYSTEM)
    if corrected != read_ladder() or corrected == before:
        sys.exit("The corrected ladder is not that of a rebuild.")
    print(f"The ladder equals a rebuild. Target: {TARGET_SECONDS} s.")
    sys.exit(seconds > TARGET_SECONDS)


if __name__ == "__main__":
    main()
