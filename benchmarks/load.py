"""A room of phones against `serve`, on loopback.

    python -m benchmarks.load [--matches 100000] [--phones 1500 --writes 60] [--against CHECKOUT]
    DATABASE_URL=postgres://... REDIS_URL=redis://... python -m benchmarks.load

On top of `--matches` of history, one event has a phone for each player, and `--rounds` played. The
desk publishes the next round. Then a fifth of the tables record their game, and enter half of each
second's `--writes`; the others report and confirm scores, and the desk keys in a few slips. Each
phone asks for what its page would. The desk, the projector and twenty onlookers at the standings
follow too. So do the stream's overlay and a webhook to a receiver on loopback, unless `--on-air` is
0. The phones share the machine with the server.

Each kind of request is judged by itself. A time runs from when its request was due. Memory is the
peak over `serve`'s processes, without PostgreSQL or Redis. Last, the oldest result is corrected.

`--against` first runs another checkout's own `benchmarks.load`, in its own `.venv`, on the same
room, and compares the processor time of the play. Linux only. Exit 1: a target was missed.
"""

import asyncio
import gc
import re
import subprocess
import sys
import time
from argparse import Namespace
from collections import Counter

from benchmarks import room
from benchmarks.scratch import ENVIRONMENT
from benchmarks.server import logged_errors, serving

# isort: split
from django.db import connection

from accounts.actors import SYSTEM
from benchmarks import read_options
from benchmarks.history import analyze, create_history
from benchmarks.phones import WRITES_A_SLIP, Room, Timings
from benchmarks.timing import percentile, report_target
from benchmarks.usage import Usage
from feed.models import Change
from feed.services.webhooks import add_webhook
from matches.models import Match
from ratings.models import PendingRating
from ratings.services.rating import rebuild_ratings, update_ratings
from tests.fixtures.halls import eventually
from tests.fixtures.receivers import Receiver

#: The room for which the targets are strictest. A larger one is held to `LARGE_ROOM_MS`.
ROOM, ROOM_MS, LARGE_ROOM_MS = 500, 100, 250
SEATS_AND_WRITES = ("seat", "table", "result", "move", "slip")


def processors_of(checkout: str, options: Namespace) -> float:
    flags = [
        f"--{name}={vars(options)[name]}" for name in ("matches", "phones", "writes", "seconds")
    ]
    command = [f"{checkout}/.venv/bin/python", "-m", "benchmarks.load", *flags]
    said = subprocess.run(command, cwd=checkout, env=ENVIRONMENT, text=True, capture_output=True)
    print(f"== {checkout}\n{said.stdout or said.stderr}== this checkout")
    return float(re.search(r"The server used ([\d.]+) processors", said.stdout)[1])


async def correct_the_oldest() -> float:
    """Correct the oldest result, and return the seconds until no rating is pending."""
    eventually(lambda: not PendingRating.objects.exists())
    match, start = Match.objects.exclude(finished_at=None).earliest("finished_at"), time.monotonic()
    form, before = {"box": "A" if match.score.winner else "E"}, match.results.count()
    answer = await room.desk_laptop().request(f"{match.pairing.get_absolute_url()}report/", form)
    assert (answer.status, match.results.count()) == (200, before + 1), answer
    eventually(lambda: not PendingRating.objects.exists())
    return time.monotonic() - start


def judge_times(timings: Timings, phones: int) -> list[bool]:
    print(f"{'ms':<16}{'requests':>9}{'median':>9}{'95%':>9}{'worst':>9}{'target':>9}")
    met = []
    for kind, times in sorted(timings.seconds.items()):
        median, slow, worst = (1000 * percentile(times, n) for n in (50, 95, 100))
        line = f"{kind:<16}{len(times):>9,}{median:>9.1f}{slow:>9.1f}{worst:>9.1f}"
        if phones <= ROOM or kind in SEATS_AND_WRITES:
            target = ROOM_MS if phones <= ROOM else LARGE_ROOM_MS
            met.append(slow <= target)
            line += f"{target:>9} {'met' if met[-1] else 'MISSED'}"
        print(line)
    return met


def wait_for_webhook(receiver: Receiver) -> float:
    """Return the seconds until the receiver has had the last change, each once and in order."""
    start, last = time.monotonic(), Change.objects.latest("pk").pk
    eventually(lambda: receiver.requests and receiver.requests[-1].json["data"]["id"] == last)
    ids = [request.json["data"]["id"] for request in receiver.requests]
    assert ids == list(
        Change.objects.filter(pk__gte=ids[0]).order_by("pk").values_list("pk", flat=True)
    )
    print(f"The webhook carried {len(ids)} changes.")
    return time.monotonic() - start


async def measure(
    options: Namespace, usage: Usage, phones: Room, other: float, receiver: Receiver | None
) -> list[bool]:
    await phones.open_pages()
    publishing, reaching = await phones.publish()
    usage.sample()
    phones.sit_down(options.seconds * options.writes // WRITES_A_SLIP + 1)
    if options.on_air:
        phones.go_on_air()
    await phones.settle()
    usage.start()
    playing = asyncio.create_task(phones.play(options.seconds, options.writes))
    while not playing.done():
        await asyncio.wait([playing], timeout=5)
        await asyncio.to_thread(usage.sample_hall)
    timings, (shares, database) = playing.result(), usage.processors()
    met = judge_times(timings, options.phones)
    each = ", ".join(f"{share:.2f}" for share in shares if share >= 0.005)
    print(f"The server used {sum(shares):.2f} processors: {each}. PostgreSQL: {database:.2f}.")
    print(f"The desk waited {publishing:.2f} s for the round to be published.")
    if receiver:
        met.append(report_target("Webhook caught up in, s", wait_for_webhook(receiver), None))
    peak, corrected = usage.megabytes, await correct_the_oldest()
    errors = [*timings.errors.elements(), *logged_errors()]
    for error, times in Counter(errors).items():
        print(f"{times} × {error}")
    met.append(report_target("Errors", len(errors), 0))
    met.append(report_target("Oldest corrected in, s", corrected, 10))
    is_judged = options.phones <= ROOM
    met.append(report_target("Round on all phones, s", reaching, 2 if is_judged else None))
    met.append(report_target("Memory, MB", peak, 400 if is_judged else None))
    if other:
        met.append(report_target("Share of the other's CPU", sum(shares) / other, 0.25))
    return met


def main() -> None:
    options = read_options(
        __doc__, matches=10_000, phones=ROOM, writes=20, rounds=0, seconds=30, on_air=1, against=""
    )
    other = processors_of(options.against, options) if options.against else 0
    create_history(options.matches)
    rebuild_ratings(by=SYSTEM)
    analyze()
    phones = Room(options.phones, options.rounds)
    update_ratings()
    if receiver := Receiver() if options.on_air else None:
        add_webhook(receiver.url, by=SYSTEM)
    print(f"{options.phones} phones and {options.matches:,} matches, on {connection.display_name}")
    gc.freeze()  # or the phones would all pause to collect what setting up has left
    with serving() as server:
        met = asyncio.run(measure(options, Usage(server.pid), phones, other, receiver))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
