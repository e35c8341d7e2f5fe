"""How long the long jobs hold the database, and how long a live write waits beside an import.

    python -m benchmarks.jobs [--matches 100000]
    DATABASE_URL=postgres://... python -m benchmarks.jobs

The import is a rated sheet of 4,000 results: 1,000 new players and 8 rounds. Meanwhile another
process corrects a result of a running event every 50 ms, and its slowest write is shown. The other
jobs run on an event of 4,096 entries. "Held" is the job's longest transaction, in which SQLite lets
nobody else write. `--matches` is the hall's history. Exit 1: a target was missed.
"""

import gc
import multiprocessing
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from multiprocessing.connection import Connection
from random import Random
from typing import Any, TypeVar

import benchmarks.scratch  # noqa: F401

# isort: split
from django.db import connection, transaction

from accounts.actors import SYSTEM
from accounts.models import Player
from accounts.services.merging import merge_players
from benchmarks import read_options
from benchmarks.history import analyze, create_history
from benchmarks.timing import time_call
from games.registry import get_game
from matches.models import Match
from matches.scores import Score
from matches.services.results import report_result
from ratings.services.rating import rebuild_ratings, update_ratings
from tournaments.models import Event
from tournaments.models.events import MAX_ENTRIES
from tournaments.services import clock, entries, events, rounds
from tournaments.services.imports import import_event
from tournaments.services.pasting import enter_names

T = TypeVar("T")
IMPORT_SECONDS, WAIT_SECONDS = 2, 1
GAME = get_game("mythrel")
misses: list[str] = []


def names(count: int, seed: str) -> list[str]:
    chance = Random(seed)

    def word() -> str:
        return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(3))

    return [f"{word()} {word()}".title() for _ in range(count)]


def sheet(players: list[str], played: int) -> bytes:
    chance, lines = Random(1), ["round,player,opponent,wins,losses,draws"]
    for number in range(1, played + 1):
        seated = chance.sample(players, len(players))
        for one, other in zip(seated[::2], seated[1::2], strict=True):
            lines.append(f"{number},{one},{other},{chance.choice(['2,0', '2,1', '1,2', '0,2'])},0")
    return "\n".join(lines).encode()


class Transactions:
    """Counts queries, and times each transaction from its first query to its commit."""

    def __init__(self) -> None:
        self.queries, self.longest, self._open = 0, 0.0, False

    def __call__(self, execute: Callable[..., T], *query: Any) -> T:
        self.queries += 1
        if connection.in_atomic_block and not self._open:
            self._open, began = True, time.perf_counter()
            transaction.on_commit(lambda: self._end(began))
        return execute(*query)

    def _end(self, began: float) -> None:
        self._open, self.longest = False, max(self.longest, time.perf_counter() - began)


def job(what: str, work: Callable[[], T], within: float | None = None) -> T:
    """Print a job's row. It must end `within` so many seconds, or else hold nobody up for long."""
    with connection.execute_wrapper(seen := Transactions()):
        result, ms, cpu = time_call(work)
    missed = ms / 1000 > within if within else seen.longest > WAIT_SECONDS
    figures = f"{ms / 1000:>8.2f} {cpu / 1000:>8.2f} {seen.longest:>8.2f} {seen.queries:>8,}"
    print(f"{what:<40} {figures}{'  missed' * missed}", flush=True)
    misses.extend([what] * missed)
    return result


def keep_writing(match_id: int, pipe: Connection) -> None:
    scores, waits = cycle([Score((2, 0)), Score((0, 2))]), []
    report_result(match_id, next(scores), by=SYSTEM)
    pipe.send("ready")
    while not pipe.poll(0.05):
        waits.append(time_call(lambda: report_result(match_id, next(scores), by=SYSTEM))[1])
    pipe.send(max(waits) / 1000)


@contextmanager
def live_writes() -> Iterator[None]:
    live = import_event(sheet(names(8, "live"), 1), GAME, by=SYSTEM, rated=True, pair=True).event
    match = Match.objects.filter(pairing__round__event=live).earliest("pk")
    connection.close()  # The other process must open its own.
    ours, theirs = multiprocessing.Pipe()
    writer = multiprocessing.get_context("fork").Process(
        target=keep_writing, args=(match.pk, theirs), daemon=True
    )
    writer.start()
    theirs.close()
    ours.recv()
    yield
    ours.send("stop")
    what, slowest = "  the slowest live write beside it", ours.recv()
    writer.join()
    print(f"{what:<40} {slowest:>8.2f}{'  missed' * (slowest > WAIT_SECONDS)}")
    misses.extend([what.strip()] * (slowest > WAIT_SECONDS))


def time_import() -> None:
    results = sheet(names(1000, "import"), 8)
    with live_writes():
        job(
            "import 4,000 results",
            lambda: import_event(results, GAME, by=SYSTEM, rated=True),
            within=IMPORT_SECONDS,
        )
    job("rate them", update_ratings)


def time_first_round(players: list[str]) -> None:
    pk = events.create_event(by=SYSTEM, name="Open", game=GAME.key, cap=2, round_minutes=50).pk
    job("paste 4,096 names", lambda: enter_names(pk, "\n".join(players), by=SYSTEM))
    job("let the waiting list in", lambda: events.update_event(pk, by=SYSTEM, cap=None))
    job("check everyone in", lambda: entries.check_in_everyone(pk, by=SYSTEM))
    first = job("pair round 1", lambda: rounds.pair_round(pk, by=SYSTEM)).pk
    job("publish it", lambda: rounds.publish_round(first, by=SYSTEM, with_clock=True))
    job("pause its clock", lambda: clock.pause_clock(first, by=SYSTEM))
    job("take it back", lambda: rounds.take_back_round(first, by=SYSTEM))
    job("delete the event", lambda: events.delete_event(pk, by=SYSTEM))


def time_later_round(players: list[str]) -> None:
    event: Event = import_event(sheet(players, 3), GAME, by=SYSTEM).event
    pk, third = event.pk, event.rounds.get(number=3).pk
    events.reopen_event(pk, by=SYSTEM)
    job("make 3 rounds rated", lambda: events.update_event(pk, by=SYSTEM, rated=True))
    job("pair round 4", lambda: rounds.pair_round(pk, by=SYSTEM))
    job("drop an entry", lambda: entries.drop(event.entries.earliest("pk").pk, by=SYSTEM))
    kept, duplicate = Player.objects.create(name="Ana"), Player.objects.get(name=players[1])
    job("merge two players", lambda: merge_players(kept.pk, duplicate.pk, by=SYSTEM))
    job(
        "take back round 3, with its results",
        lambda: rounds.take_back_round(third, by=SYSTEM, discard_results=True),
    )
    job("finish the event", lambda: events.finish_event(pk, by=SYSTEM))


def main() -> None:
    options = read_options(__doc__, matches=0)
    if options.matches:
        create_history(options.matches)
        rebuild_ratings(by=SYSTEM)
        analyze()
    gc.freeze()  # as in a web process
    gc.set_threshold(5_000)
    print(f"{Match.objects.count():,} matches, on {connection.display_name}")
    print(f"{'seconds':<40} {'clock':>8} {'CPU here':>8} {'held':>8} {'queries':>8}")
    time_import()
    players = names(MAX_ENTRIES, "open")
    time_first_round(players)
    time_later_round(players)
    if misses:
        sys.exit(f"Missed: {'; '.join(misses)}.")


if __name__ == "__main__":
    main()
