"""A room of phones against `serve`, on loopback.

    python -m benchmarks.load [--matches 100000] [--writes 20]
    DATABASE_URL=postgres://... REDIS_URL=redis://... python -m benchmarks.load

On top of `--matches` of history, one event has a phone for each player. Each phone polls its page
every second and is sent it again when it changes. A fifth of the tables record their game, and
enter half of each second's `--writes`; the others report and confirm scores. The desk, the
projector and twenty onlookers at the standings follow too. Requests leave on a timetable, and a
time runs from when its request was due, so a stall counts against every request that it holds up.
Memory is the peak over `serve`'s processes, without PostgreSQL or Redis, counting the pages that
they share once (PSS). The sum of their resident sizes is printed too. The phones share the machine
with the server.

Then the oldest result is corrected, and unchanged polls are compared with a Django view that has no
middleware and no query, under the same server. Linux only. Exit 1: a target was missed.
"""

import asyncio
import os
import re
import sys
import time
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks import room
from benchmarks.server import HALL, logged_errors, serving

# isort: split
from django.db import connection

from accounts.actors import SYSTEM
from benchmarks import read_options
from benchmarks.client import NO_ANSWER, Phone, Reply
from benchmarks.history import create_history
from benchmarks.timing import percentile
from matches.models import Match
from matches.services.games import start_game
from ratings.models import PendingRating
from ratings.services.rating import rebuild_ratings
from tests.fixtures.halls import ROOT, eventually, free_port, listens
from tournaments.models import Pairing
from tournaments.services.rounds import pair_round, publish_round

VERSION = re.compile(rb'[?&]v=(\d+)"|\\"version\\": (\d+)')
PSS = re.compile(r"Pss: +(\d+)")
ONLOOKERS = 20
Request = Callable[[], Awaitable[Reply]]
POLL_CONNECTIONS, POLL_SECONDS, POLL_RUNS = 16, 2, 3


@dataclass
class LivePage:
    phone: Phone
    path: str
    kind: str
    seconds: int = 1
    version: int = -1

    @property
    def poll(self) -> str:
        return f"{self.path}?v={self.version}"

    def read_version(self, answer: Reply) -> None:
        if found := VERSION.search(answer.body):
            self.version = max(self.version, int(found[1] or found[2]))

    async def refresh(self) -> Reply:
        self.read_version(answer := await self.phone.request(self.poll))
        return answer


@dataclass
class RequestTimes:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)

    async def time_requests(self, times: list[float], kind: str, request: Request) -> None:
        for due in times:
            await asyncio.sleep(due - time.monotonic())
            try:
                status = (await request()).status
            except NO_ANSWER as error:
                self.errors[f"{kind}: {error!r}"] += 1
                continue
            if status not in (200, 204):
                self.errors[f"{kind}: {status}"] += 1
            self.seconds["unchanged poll" if status == 204 else kind].append(time.monotonic() - due)


class BusyTable:
    """A table's pages, and the writes that its players have still to send."""

    def __init__(self, pairing: Pairing, phones: dict[int, Phone], recorded: bool) -> None:
        match, url = pairing.match, pairing.get_absolute_url()
        players = [seat.player_id for seat in match.seats.all()]
        if recorded:
            url = f"{match.get_absolute_url()}table/"
            after = start_game(match.pk, by=SYSTEM).last_key
            self.pages = {p: LivePage(phones[p], f"{url}position/", "table") for p in players}
            self.writes = [
                (player, f"{url}move/", {"line": line, "key": n + 1, "after": n or after})
                for n, (player, line) in enumerate(room.play_sample_game(match, Random(match.pk)))
            ]
        else:
            self.pages = {
                player: LivePage(phones[player], entry.get_absolute_url(), "seat")
                for player, entry in zip(players, pairing.entries, strict=True)
            }
            self.writes = [
                (players[0], f"{url}report/", {"box": "A", "key": "report"}),
                (players[1], f"{url}confirm/", {"number": 1}),
            ]

    async def write(self) -> Reply:
        player, path, form = self.writes.pop(0)
        page = self.pages[player]
        page.read_version(answer := await page.phone.request(path, form))
        return answer


class Room:
    def __init__(self, players: int) -> None:
        event = room.open_event([f"Player {n}" for n in range(players)])
        round = publish_round(pair_round(event.pk, by=SYSTEM).pk, by=SYSTEM)
        phones, url = room.phones_by_player(event), event.get_absolute_url()
        pairings = list(round.pairings.exclude(match=None))
        self.recording = [BusyTable(each, phones, True) for each in pairings[: len(pairings) // 5]]
        self.reporting = [BusyTable(each, phones, False) for each in pairings[len(pairings) // 5 :]]
        tables = self.recording + self.reporting
        self.pages = [page for table in tables for page in table.pages.values()]
        self.pages += [
            LivePage(room.desk_laptop(), f"{url}{n}/", n, 2) for n in ("desk", "projector")
        ]
        onlookers = (Phone(HALL.port) for _ in range(ONLOOKERS))
        self.pages += [LivePage(phone, f"{url}standings/", "standings", 5) for phone in onlookers]

    async def load_every_page(self) -> None:
        """Load every page at once, as happens when a round is published."""
        answers = await asyncio.gather(*(page.refresh() for page in self.pages))
        assert {answer.status for answer in answers} <= {200, 204}
        for page in self.pages:
            if page.version < 0:  # an onlooker who was told to ask again
                assert (await page.refresh()).status == 200

    async def play(self, seconds: int, writes: int) -> RequestTimes:
        timings, random, start = RequestTimes(), Random(1), time.monotonic() + 0.5
        tasks = []
        for page in self.pages:
            first = start + random.uniform(0, page.seconds)
            times = [first + n for n in range(0, seconds, page.seconds)]
            tasks.append(timings.time_requests(times, page.kind, page.refresh))
        timetable: dict[BusyTable, list[float]] = defaultdict(list)
        for n in range(seconds * writes):
            free = [t for t in self.reporting if n % 2 and len(timetable[t]) < len(t.writes)]
            table = random.choice(free[:20] or self.recording)
            timetable[table].append(start + (n + random.random()) / writes)
        for table, times in timetable.items():
            kind = "move" if table in self.recording else "result"
            tasks.append(timings.time_requests(times, kind, table.write))
        await asyncio.gather(*tasks)
        return timings


class ResourceUsage(NamedTuple):
    megabytes: float
    resident_megabytes: float
    cpu_seconds: float


def measure_usage(leader: int) -> ResourceUsage:
    """Add up the memory and processor time of a group of processes."""
    kilobytes = pages = ticks = 0
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            stat = path.read_text().rpartition(")")[2].split()
            if int(stat[2]) == leader:
                pages, ticks = pages + int(stat[21]), ticks + int(stat[11]) + int(stat[12])
                kilobytes += int(PSS.search(path.with_name("smaps_rollup").read_text())[1])
    resident = pages * os.sysconf("SC_PAGE_SIZE")
    return ResourceUsage(kilobytes * 1024 / 1e6, resident / 1e6, ticks / os.sysconf("SC_CLK_TCK"))


async def correct_the_oldest() -> float:
    """Correct the oldest result, and return the seconds until no rating is pending."""
    eventually(lambda: not PendingRating.objects.exists())
    match, start = Match.objects.exclude(finished_at=None).earliest("finished_at"), time.monotonic()
    form = {"box": "A" if match.score.winner else "E"}
    answer = await room.desk_laptop().request(f"{match.pairing.get_absolute_url()}report/", form)
    assert (answer.status, match.results.count()) == (200, 2), answer
    eventually(lambda: not PendingRating.objects.exists())
    return time.monotonic() - start


async def measure_poll_rate(port: int, paths: list[str]) -> float:
    async def poll_until_end(phone: Phone, done: int = 0) -> int:
        while time.monotonic() < end:
            assert (await phone.request(paths[done % len(paths)])).status == 204
            done += 1
        phone.close()
        return done

    end = time.monotonic() + POLL_SECONDS
    pollers = (poll_until_end(Phone(port)) for _ in range(POLL_CONNECTIONS))
    return sum(await asyncio.gather(*pollers)) / POLL_SECONDS


async def compare_with_bare_view(pages: list[LivePage]) -> tuple[float, float]:
    """Return the best polls a second of the hall and of the bare view, which take turns."""
    for page in pages:
        await page.refresh()
    polls, port = [page.poll for page in pages], free_port()
    command = ["env", f"PYTHONPATH={ROOT}", sys.executable, "-m", "benchmarks.bare", str(port)]
    with HALL.running(command, HALL.folder / "bare.log"):
        eventually(lambda: listens(port))
        await Phone(port).request("/")
        runs = [
            (await measure_poll_rate(HALL.port, polls), await measure_poll_rate(port, ["/?v=1"]))
            for _ in range(POLL_RUNS)
        ]
    return max(ours for ours, _ in runs), max(bare for _, bare in runs)


async def measure(options: Namespace, leader: int, phones: Room) -> list[bool]:
    start = time.monotonic()
    await phones.load_every_page()
    print(f"A new round reached every page in {time.monotonic() - start:.1f} s.")
    samples = [measure_usage(leader)]
    playing = asyncio.create_task(phones.play(options.seconds, options.writes))
    while not playing.done():
        await asyncio.wait([playing], timeout=2)
        samples.append(measure_usage(leader))
    timings, cpu = playing.result(), samples[-1].cpu_seconds - samples[0].cpu_seconds
    peak, resident, _ = map(max, zip(*samples, strict=True))
    every = [seconds for times in timings.seconds.values() for seconds in times]
    print(f"{'':<16}{'requests':>9}{'median':>9}{'95%':>9}{'worst':>9} ms")
    for kind, times in [*sorted(timings.seconds.items()), ("all", every)]:
        figures = "".join(f"{1000 * percentile(times, n):>9.1f}" for n in (50, 95, 100))
        print(f"{kind:<16}{len(times):>9,}{figures}")
    print(f"The server used {cpu / options.seconds:.2f} processors.")
    print(f"Its processes' resident sizes add up to {resident:.0f} MB.")
    corrected = await correct_the_oldest()
    ours, bare = await compare_with_bare_view(phones.pages[: options.phones])
    print(f"Unchanged polls: {ours:,.0f} a second. The bare view: {bare:,.0f}.")
    errors, slow = [*timings.errors.elements(), *logged_errors()], 1000 * percentile(every, 95)
    for error, times in Counter(errors).items():
        print(f"{times} × {error}")
    return [
        report_target("Errors", f"{len(errors)}", "0", not errors),
        report_target("95% answered within", f"{slow:.0f} ms", "100 ms", slow <= 100),
        report_target("Memory", f"{peak:.0f} MB", "400 MB", peak < 400),
        report_target("Poll against bare", f"{ours / bare:.0%}", "60%", ours >= 0.6 * bare),
        report_target("Oldest corrected in", f"{corrected:.1f} s", "10 s", corrected <= 10),
    ]


def report_target(what: str, figure: str, target: str, met: bool) -> bool:
    print(f"{what:<22}{figure:>8}   target {target:<8}{'met' if met else 'MISSED'}")
    return met


def main() -> None:
    options = read_options(__doc__, matches=10_000, phones=500, writes=20, seconds=30)
    create_history(options.matches)
    rebuild_ratings(by=SYSTEM)
    phones = Room(options.phones)
    print(f"{options.phones} phones and {options.matches:,} matches, on {connection.display_name}")
    with serving() as server:
        time.sleep(5)  # The first web process to start would get every connection.
        met = asyncio.run(measure(options, server.pid, phones))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
