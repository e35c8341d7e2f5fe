"""Runs a real `serve` on the scratch hall, and connects phones to it."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import Popen

from benchmarks.scratch import FOLDER

# isort: split
from accounts.actors import Actor
from accounts.models import Player
from benchmarks.client import Phone
from tests.fixtures.halls import Hall
from tests.fixtures.people import client_for

# The phones are coroutines, and they query the database between requests.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
_PASSED_ON = ("DATABASE_URL", "REDIS_URL", "MYTHHALL_DATA", "MYTHHALL_WEB_PROCESSES")
HALL = Hall(FOLDER / "server", **{name: os.environ.get(name, "") for name in _PASSED_ON})


@contextmanager
def serving() -> Iterator[Popen[bytes]]:
    with HALL.serving() as server:
        HALL.ask("/healthz")  # The port opens before the web processes have loaded.
        yield server


def kill_group(leader: Popen[bytes]) -> None:
    """Send SIGKILL to a process and its children."""
    os.killpg(leader.pid, signal.SIGKILL)
    leader.wait()


def logged_errors() -> list[str]:
    return [line[:500] for line in HALL.said.splitlines() if '"level": "error"' in line]


def phone_for(player: Player) -> Phone:
    """Return a phone on which the player is signed in."""
    return Phone(HALL.port, client_for(Actor.of(player)).cookies["sessionid"].value)
