"""Many games at once on the embedded server: how soon a move is answered, and seen.

    python -m benchmarks.online [--games 100] [--pace 4] [--seconds 60] [--game mythrel]

`serve` runs as an organiser runs it, on SQLite with its worker and beat. The games are dealt by a
rated queue, and played on for 0 to 30 moves before the timing starts. Each player is a connection
over loopback that does what the table's script does: it polls twice a second, and takes the new
board when there is one. A player who is to move waits `--pace` seconds on average, and enters a
legal move at random. A move's time runs from sending it to having the whole new board. The players
share the machine with the server.
"""

import argparse
import asyncio
import json
import re
import secrets
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

import benchmarks.scratch  # noqa: F401

# isort: split
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import User
from games.registry import get_game
from matches.autoplay import play_game
from matches.models import Seat
from realms.models import MatchClock
from realms.selectors.play import live_bout
from realms.services.queue import join_queue
from tests.fixtures.halls import free_port

ANSWER_MS, SEEN_MS = 100, 1000
POLL_SECONDS = 0.5
CSRF = "x" * 32
TABLE_DATA = re.compile(r'id="table-data"[^>]*>(.*?)</script>')


@dataclass
class Tally:
    answered: list[float] = field(default_factory=list)
    seen: list[float] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)
    #: When each move was sent, by its key, until the other seat has it.
    sent: dict[str, float] = field(default_factory=dict)


class Phone:
    def __init__(self, match_id: int, session: str, tally: Tally) -> None:
        self.url, self.session, self.tally = f"/matches/{match_id}/table/", session, tally
        self.data: dict = {"version": -1}
        self.own_key = ""

    async def play(self, port: int, pace: float, until: float, random: Random) -> None:
        await asyncio.sleep(random.uniform(0, pace))
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        moves_at = None
        while time.perf_counter() < until:
            await self.ask(f"position/?v={self.data['version']}")
            if self.data["key"] != self.own_key and self.data["key"] in self.tally.sent:
                sent = self.tally.sent.pop(self.data["key"])
                self.tally.seen.append(1000 * (time.perf_counter() - sent))
            if not self.data["offers"]:
                moves_at = None
            elif moves_at is None:
                moves_at = time.perf_counter() + random.uniform(0.25, 1.75) * pace - POLL_SECONDS
            elif time.perf_counter() >= moves_at:
                await self.move(random.choice(self.data["offers"])["line"])
                moves_at = None
            await asyncio.sleep(POLL_SECONDS)
        self.writer.close()

    async def move(self, line: str) -> None:
        key, start = secrets.token_hex(12), time.perf_counter()
        self.own_key, self.tally.sent[key] = key, start
        if await self.ask("move/", {"line": line, "key": key, "after": self.data["key"]}) == 200:
            self.tally.answered.append(1000 * (time.perf_counter() - start))

    async def ask(self, path: str, form: dict[str, str] | None = None) -> int:
        body = urlencode(form or {})
        self.writer.write(
            f"{'POST' if form else 'GET'} {self.url}{path} HTTP/1.1\r\nHost: localhost\r\n"
            f"Cookie: sessionid={self.session}; csrftoken={CSRF}\r\nX-CSRFToken: {CSRF}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        status, length = int(head[9:12]), re.search(rb"(?i)content-length: (\d+)", head)
        content = await self.reader.readexactly(int(length[1]) if length else 0)
        self.tally.statuses[status] += 1
        if status == 200:
            self.data = json.loads(TABLE_DATA.search(json.loads(content)["html"])[1])
        return status


@transaction.atomic
def deal(key: str, games: int, tally: Tally) -> list[Phone]:
    game, random, phones = get_game(key), Random(1), []
    realm = next(realm for realm in game.realms if realm.ladder)
    for number in range(games):
        users = [User.objects.create_user(f"Player {number}{side}") for side in "ab"]
        for user in users:
            join_queue(game, realm, by=Actor.of(user.player))
        match_id = live_bout(users[0].player).pk
        play_game(match_id, random, "random", moves=random.randint(0, 30))
        for user in users:
            client = Client()
            client.force_login(user)
            phones.append(Phone(match_id, client.cookies["sessionid"].value, tally))
    Seat.objects.update(present=True)
    return phones


@contextmanager
def serving() -> Iterator[int]:
    port = free_port()
    command = [sys.executable, settings.BASE_DIR / "manage.py", "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any("is open" in line for line in server.stdout):
                sys.exit("The server did not start.")
            time.sleep(5)  # for the worker processes to finish starting
            yield port
        finally:
            server.terminate()


async def play_all(phones: list[Phone], port: int, pace: float, seconds: float) -> None:
    until = time.perf_counter() + seconds
    await asyncio.gather(*(p.play(port, pace, until, Random(n)) for n, p in enumerate(phones)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--pace", type=float, default=4, help="seconds between a game's moves")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--game", default="mythrel")
    asked, tally = parser.parse_args(), Tally()
    phones = deal(asked.game, asked.games, tally)
    with serving() as port:
        # Dealing took a while, in which no clock should have run.
        MatchClock.objects.update(due_at=timezone.now() + timedelta(seconds=60))
        asyncio.run(play_all(phones, port, asked.pace, asked.seconds))
    moves, requests = len(tally.answered), tally.statuses.total()
    print(
        f"{asked.games} games of {asked.game}: {moves / asked.seconds:.1f} moves and "
        f"{requests / asked.seconds:.0f} requests a second. Statuses: {dict(tally.statuses)}\n"
    )
    print("| milliseconds | median | 95% | most | target at 95% |\n|---|--:|--:|--:|--:|")
    for name, times, target in [
        ("a move is answered", tally.answered, ANSWER_MS),
        ("the other seat sees it", tally.seen, SEEN_MS),
    ]:
        p95 = quantiles(times, n=20)[-1]
        print(f"| {name} | {median(times):.0f} | {p95:.0f} | {max(times):.0f} | {target} |")


if __name__ == "__main__":
    main()
