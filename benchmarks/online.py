"""Many games at once on the embedded server: how soon a move is answered, and seen.

    python -m benchmarks.online [--games 200] [--pace 4] [--seconds 60] [--game mythrel]

`serve` runs as an organiser runs it, on SQLite with its worker and beat. The games are dealt by a
rated queue, and played on for 0 to 30 moves before the timing starts. Each player is a connection
over loopback that does what the table's script does: it listens for the version, and takes the new
board when there is one. A player who is to move waits `--pace` seconds on average, and enters a
legal move at random. A move's time runs from sending it to having the whole new board. The players
share the machine with the server. The two halves of the run are judged apart. Exit 1: a miss.
"""

import asyncio
import json
import re
import secrets
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random
from statistics import median

from benchmarks.server import phone_for, serving

# isort: split
from django.db import transaction
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import User
from benchmarks import read_options
from benchmarks.client import Phone
from benchmarks.timing import percentile
from games.registry import get_game
from matches.autoplay import play_game
from matches.models import Seat
from realms.models import MatchClock
from realms.selectors.play import current_match
from realms.services.queue import join_queue

ANSWER_MS, SEEN_MS = 100, 1000
POLL_SECONDS = 0.5
TABLE_DATA = re.compile(r'id="table-data"[^>]*>(.*?)</script>')


@dataclass
class MoveTimes:
    answered: list[float] = field(default_factory=list)
    seen: list[float] = field(default_factory=list)
    statuses: Counter[int] = field(default_factory=Counter)
    #: When each move was sent, by its key, until the other seat has it.
    sent: dict[str, float] = field(default_factory=dict)


class OnlinePlayer:
    def __init__(self, match_id: int, phone: Phone, timings: MoveTimes) -> None:
        self.url, self.phone, self.timings = f"/matches/{match_id}/table/", phone, timings
        self.data: dict = {"version": ""}
        self.own_key = ""

    async def play(self, pace: float, until: float, random: Random) -> None:
        await asyncio.sleep(random.uniform(0, pace))
        await self.request("position/")
        pushed = await self.phone.listen(f"{self.url}position/", lambda: self.data["version"])
        moves_at, tick = None, time.monotonic()
        while time.perf_counter() < until:
            if await pushed.wait(tick, is_writing=bool):
                await self.request(f"position/?v={self.data['version']}")
            if self.data["key"] != self.own_key and self.data["key"] in self.timings.sent:
                sent = self.timings.sent.pop(self.data["key"])
                self.timings.seen.append(1000 * (time.perf_counter() - sent))
            if not self.data["offers"]:
                moves_at = None
            elif moves_at is None:
                moves_at = (
                    time.perf_counter() + random.uniform(0.25, 1.75) * pace - POLL_SECONDS / 2
                )
            elif time.perf_counter() >= moves_at:
                await self.move(random.choice(self.data["offers"])["line"])
                moves_at = None
            if time.monotonic() >= tick - 0.002:
                tick = time.monotonic() + POLL_SECONDS
        pushed.close()
        self.phone.close()

    async def move(self, line: str) -> None:
        key, start = secrets.token_hex(12), time.perf_counter()
        self.own_key, self.timings.sent[key] = key, start
        if (
            await self.request("move/", {"line": line, "key": key, "after": self.data["key"]})
            == 200
        ):
            self.timings.answered.append(1000 * (time.perf_counter() - start))

    async def request(self, path: str, form: dict[str, str] | None = None) -> int:
        poll = f"{self.url}position/?v={self.data['version']}"
        keyed = form and form | {"idempotency_key": secrets.token_hex(12)}
        status, content = await self.phone.request(self.url + path, keyed, redraw=poll)
        self.timings.statuses[status] += 1
        if status == 200:
            html = json.loads(content)["html"] if form else content.decode()
            self.data = json.loads(TABLE_DATA.search(html)[1])
        return status


@transaction.atomic
def deal_games(key: str, games: int, timings: MoveTimes) -> list[OnlinePlayer]:
    game, random, players = get_game(key), Random(1), []
    realm = next(realm for realm in game.realms if realm.ladder)
    for number in range(games):
        users = [User.objects.create_user(f"Player {number}{side}") for side in "ab"]
        for user in users:
            join_queue(game, realm, by=Actor.of(user.player))
        match_id = current_match(users[0].player).pk
        play_game(match_id, random, "random", moves=random.randint(0, 30))
        players += [OnlinePlayer(match_id, phone_for(user.player), timings) for user in users]
    Seat.objects.update(present=True)
    return players


async def play_all(players: list[OnlinePlayer], pace: float, seconds: float) -> None:
    until = time.perf_counter() + seconds
    await asyncio.gather(*(p.play(pace, until, Random(n)) for n, p in enumerate(players)))


def main() -> None:
    options = read_options(__doc__, games=200, pace=4.0, seconds=60.0, game="mythrel")
    timings = MoveTimes()
    players = deal_games(options.game, options.games, timings)
    with serving():
        time.sleep(5)  # The worker processes are still starting.
        # Dealing took a while, in which no clock should have run.
        MatchClock.objects.update(due_at=timezone.now() + timedelta(seconds=60))
        asyncio.run(play_all(players, options.pace, options.seconds))
    moves, requests = len(timings.answered), timings.statuses.total()
    print(
        f"{options.games} games of {options.game}: {moves / options.seconds:.1f} moves and "
        f"{requests / options.seconds:.0f} requests a second. Statuses: {dict(timings.statuses)}\n"
    )
    print("| milliseconds | median | 95% | most | target at 95% |\n|---|--:|--:|--:|--:|")
    met = [set(timings.statuses) <= {200, 204, 409}]
    for name, times, target in [
        ("a move is answered, first half", timings.answered[: moves // 2], ANSWER_MS),
        ("a move is answered, second half", timings.answered[moves // 2 :], ANSWER_MS),
        ("the other seat sees it", timings.seen, SEEN_MS),
    ]:
        p95 = percentile(times, 95)
        met.append(p95 <= target)
        print(f"| {name} | {median(times):.0f} | {p95:.0f} | {max(times):.0f} | {target} |")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
