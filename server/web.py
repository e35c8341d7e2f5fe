"""The web server."""

import errno
import os
import socket
import sys
import time
from collections.abc import Callable
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from server.processes import load_site

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"


def ensure_free(host: str, port: int) -> None:
    """Granian would share a port with another granian, and each would get half of the requests."""
    with socket.socket() as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
            message = f"Cannot listen on port {port}: {cause}. Choose another with --port."
            raise CommandError(message, returncode=2) from error


def run(host: str, port: int, *, when_open: Callable[[], None]) -> None:
    """Serves until it is interrupted."""
    _allow_many_connections()
    # glibc would give each thread a heap of its own, and each would grow to the largest page.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    granian = server(host, port, settings.WEB_PROCESSES, settings.LOGGING)
    Thread(target=_await_opening, args=(port, when_open), daemon=True).start()
    # By name, granian would look in the current folder first, where another `config` may lie.
    granian.serve(target_loader=load_site, wrap_loader=False)


def server(host: str, port: int, processes: int, logs: dict[str, Any] | None = None) -> Any:
    return Granian(
        "config.wsgi",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        websockets=False,
        workers=processes,
        # Enough that a poll seldom waits behind pages that are being drawn.
        blocking_threads=6,
        # It caps open connections, and every phone keeps a few.
        backpressure=4096,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
        log_dictconfig=logs,
    )


def _await_opening(port: int, when_open: Callable[[], None]) -> None:
    while True:
        try:
            socket.create_connection((LOOPBACK, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            return when_open()


def _allow_many_connections() -> None:
    """macOS starts a process with 256 open files, fewer than a room of phones needs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
