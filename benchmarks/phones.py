"""A room of phones that ask for what the hall's own pages do, on a timetable."""

import asyncio
import math
import re
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from random import Random

from benchmarks import room
from benchmarks.server import HALL

# isort: split
from accounts.actors import SYSTEM
from benchmarks.client import NO_ANSWER, Phone, Pushed, Reply
from broadcast.services.features import feature_table
from matches.scores import Score
from matches.services.games import start_game
from realms.selectors.calls import calls_version
from tournaments.models import Pairing
from tournaments.services.results import report_table
from tournaments.services.rounds import pair_round, publish_round

VERSION = re.compile(rb'[?&]v=([\d-]+)\\?"|"version\\?": (\d+)')
PENDING_RATINGS = re.compile(rb"/ratings/matches/\d+/\?v=pending")
ONLOOKERS = 20
#: The seconds between a page's polls for a call, a table's beats, and the polls for a rating.
CALL_SECONDS, BEAT_SECONDS, RATING_SECONDS = 10, 20, 2
#: One in so many of the writes is a slip that is keyed in at the desk.
WRITES_A_SLIP = 40
Request = Callable[[], Awaitable[Reply]]


@dataclass
class Timings:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)

    async def time(self, due: float, kind: str, request: Request) -> Reply | None:
        """A time runs from when its request was due, so a stall counts against all it holds up."""
        await asyncio.sleep(due - time.monotonic())
        try:
            reply = await request()
        except NO_ANSWER as error:
            self.errors[f"{kind}: {error!r}"] += 1
            return None
        if reply.status not in (200, 204):
            self.errors[f"{kind}: {reply.status}"] += 1
        self.seconds["unchanged poll" if reply.status == 204 else kind].append(
            time.monotonic() - due
        )
        return reply

    async def time_all(self, times: Iterable[float], kind: str, request: Request) -> None:
        for due in times:
            await self.time(due, kind, request)


@dataclass
class LivePage:
    phone: Phone
    path: str
    kind: str
    seconds: int = 1
    #: The overlay's has several numbers.
    version: int | str = 0
    #: The address that the page polls while it waits for its ratings.
    ratings: str = ""
    pushed: Pushed | None = None
    is_writing: bool = False

    @property
    def poll(self) -> str:
        return f"{self.path}?v={self.version}"

    def read(self, reply: Reply) -> Reply:
        if found := VERSION.search(reply.body):
            shown = (found[1] or found[2]).decode()
            self.version = shown if self.kind == "overlay" else max(self.version, int(shown))
            pending = self.kind == "seat" and PENDING_RATINGS.search(reply.body)
            self.ratings = pending[0].decode() if pending else ""
        return reply

    async def refresh(self) -> Reply:
        return self.read(await self.phone.request(self.poll))

    async def write(self, path: str, form: dict[str, object]) -> Reply:
        keyed = form and form | {"idempotency_key": secrets.token_hex(12)}
        self.is_writing = True
        try:
            return self.read(await self.phone.request(path, keyed, redraw=self.poll))
        finally:
            self.is_writing = False

    async def open(self) -> None:
        assert (await self.refresh()).status in (200, 204)
        if self.kind in ("seat", "table") and not self.pushed:
            self.pushed = await self.phone.listen(self.path, lambda: self.version)

    async def follow(
        self, timings: Timings, tick: float, end: float, until: Callable[[], bool] = bool
    ) -> None:
        """Poll as the page does, until `end`. No poll leaves while the last is unanswered."""
        ticks = 0
        while tick < end and not until():
            due = await self.pushed.wait(tick, lambda: self.is_writing) if self.pushed else tick
            if due:
                await timings.time(due, self.kind, self.refresh)
            if (late := time.monotonic() - tick + 0.002) < 0:
                continue
            tick, ticks = tick + self.seconds * (1 + late // self.seconds), ticks + 1
            if self.ratings and ticks % RATING_SECONDS:
                ask = partial(self.phone.request, self.ratings)
                reply = await timings.time(time.monotonic(), "ratings", ask)
                self.ratings = "" if reply and reply.status == 200 else self.ratings


@dataclass
class BusyTable:
    """The writes that a table's players have still to send, each from its page."""

    kind: str
    writes: list[tuple[LivePage, str, dict[str, object]]]

    async def write(self) -> Reply:
        page, path, form = self.writes.pop(0)
        return await page.write(path, form)


class Room:
    """An event whose next round is paired, and whose players all have their seat pages open."""

    def __init__(self, players: int, rounds_played: int) -> None:
        event, self.random = room.open_event([f"Player {n}" for n in range(players)]), Random(1)
        for _ in range(rounds_played):
            played = publish_round(pair_round(event.pk, by=SYSTEM).pk, by=SYSTEM)
            for pk in played.pairings.exclude(match=None).values_list("pk", flat=True):
                wins = self.random.choice([(2, 0), (2, 1), (1, 2), (0, 2)])
                report_table(pk, Score(wins), by=SYSTEM)
        self.round, self.url = pair_round(event.pk, by=SYSTEM), event.get_absolute_url()
        phones = room.phones_by_player(event)
        self.seats = {
            member.player_id: LivePage(
                phones[member.player_id], member.entry.get_absolute_url(), "seat"
            )
            for member in event.members.select_related("entry")
        }
        self.desk, projector = (
            LivePage(room.desk_laptop(), f"{self.url}{name}/", name, 2)
            for name in ("desk", "projector")
        )
        watching = (Phone(HALL.port) for _ in range(ONLOOKERS))
        standings = [LivePage(each, f"{self.url}standings/", "standings", 5) for each in watching]
        self.shared = [self.desk, projector, *standings]
        self.recording: list[BusyTable] = []
        self.reporting: list[BusyTable] = []
        self.slips = BusyTable("slip", [])

    @property
    def pages(self) -> list[LivePage]:
        return [*self.seats.values(), *self.shared]

    async def open_pages(self) -> None:
        for page in self.pages:
            await page.open()

    async def publish(self) -> tuple[float, float]:
        """Return the seconds until the desk's answer, and from then until the last phone has it."""
        start, shown = time.monotonic(), {page.path: page.version for page in self.seats.values()}

        async def wait_for_table(page: LivePage) -> None:
            tick, old = start + self.random.random(), shown[page.path]
            await page.follow(timings, tick, math.inf, until=lambda: page.version != old)

        timings = Timings()
        waiting = asyncio.gather(*map(wait_for_table, self.seats.values()))
        others = asyncio.gather(
            *(
                page.follow(timings, start + self.random.uniform(0, page.seconds), start + 3)
                for page in self.shared
            )
        )
        reply = await self.desk.write(f"{self.round.get_absolute_url()}publish/", {"now": 1})
        assert reply.status == 200, reply
        published = time.monotonic()
        await waiting
        reached = time.monotonic()
        await others
        assert not timings.errors, timings.errors
        return published - start, reached - published

    def sit_down(self, slips: int) -> None:
        """A fifth of the tables record their game, and the others report their score."""
        pairings = list(self.round.pairings.exclude(match=None))
        recorded, keyed = len(pairings) // 5, len(pairings) - slips
        self.recording = [self._recording(each) for each in pairings[:recorded]]
        self.reporting = [self._reporting(each) for each in pairings[recorded:keyed]]
        for pairing in pairings[keyed:]:
            entries = ",".join(str(entry.pk) for entry in pairing.entries)
            form = {"slip": f"{pairing.table}A", "round": self.round.number, "entries": entries}
            self.slips.writes.append((self.desk, f"{self.url}desk/slip/", form))

    def go_on_air(self) -> None:
        """Feature a table that records its game, and open the overlay."""
        feature_table(self.round.pairings.get(table=1).pk, by=SYSTEM)
        self.shared.append(LivePage(Phone(HALL.port), f"{self.url}overlay/", "overlay"))

    def _recording(self, pairing: Pairing) -> BusyTable:
        match, url = pairing.match, f"{pairing.match.get_absolute_url()}table/"
        after = start_game(match.pk, by=SYSTEM).last_key
        for seat in match.seats.all():
            phone = (left := self.seats[seat.player_id]).phone
            if left.pushed:
                left.pushed.close()
            self.seats[seat.player_id] = LivePage(phone, f"{url}position/", "table")
        moves = enumerate(room.play_sample_game(match, Random(match.pk)))
        return BusyTable(
            "move",
            [
                (self.seats[by], f"{url}move/", {"line": line, "key": n + 1, "after": n or after})
                for n, (by, line) in moves
            ],
        )

    def _reporting(self, pairing: Pairing) -> BusyTable:
        first, second = (self.seats[seat.player_id] for seat in pairing.match.seats.all())
        url = pairing.get_absolute_url()
        report = first, f"{url}report/", {"box": "A", "key": "report"}
        return BusyTable("result", [report, (second, f"{url}confirm/", {"number": 1})])

    async def beat(self, page: LivePage) -> Reply:
        return await page.write(page.path.replace("position/", "sit/"), {})

    async def play(self, seconds: int, writes: int) -> Timings:
        timings, start, random = Timings(), time.monotonic() + 0.5, self.random
        end = start + seconds

        def every(period: int) -> list[float]:
            first = random.uniform(0, period)
            return [start + first + n for n in range(0, int(seconds - first) + 1, period)]

        tasks = [p.follow(timings, start + random.uniform(0, p.seconds), end) for p in self.pages]
        for player, page in self.seats.items():
            call = partial(page.phone.request, self.calls[player])
            tasks.append(timings.time_all(every(CALL_SECONDS), "call", call))
            if page.kind == "table":
                beat = partial(self.beat, page)
                tasks.append(timings.time_all(every(BEAT_SECONDS), "presence", beat))
        timetable: dict[int, tuple[BusyTable, list[float]]] = {}

        def has_more(table: BusyTable) -> bool:
            return len(timetable.setdefault(id(table), (table, []))[1]) < len(table.writes)

        for n in range(seconds * writes):
            if n % WRITES_A_SLIP == 1:
                free = [self.slips]
            else:
                free = list(filter(has_more, self.reporting))[:20] if n % 2 else []
            table = random.choice(
                list(filter(has_more, free)) or [*filter(has_more, self.recording)]
            )
            timetable[id(table)][1].append(start + (n + random.random()) / writes)
        tasks += [timings.time_all(due, each.kind, each.write) for each, due in timetable.values()]
        await asyncio.gather(*tasks)
        return timings

    async def settle(self) -> None:
        """Let every page catch up, as it has before play begins."""
        for page in self.seats.values():
            if page.kind == "table":
                await self.beat(page)
        await self.open_pages()
        self.calls = {pk: f"/online/calls/{pk}/?v={calls_version(pk)}" for pk in self.seats}
