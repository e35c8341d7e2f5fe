"""Runs the web server, Granian."""

import errno
import multiprocessing
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from ctypes import c_int
from functools import partial
from multiprocessing.sharedctypes import RawValue
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from hall.background import has_sent_messages
from server.processes import load_application, load_pages
from server.workers import background_work, fork_heavy_processes

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"


class InterruptibleEvent(Event):
    """An event whose wait lets signal handlers run. On Windows, Ctrl+C ends no plain wait."""

    def wait(self, timeout: float | None = None) -> bool:
        while timeout is None and not super().wait(0.2):
            pass
        return super().wait(timeout)


def ensure_port_is_free(host: str, port: int) -> None:
    """Refuse a port that is in use. Two Granians would share it, and each get half the requests."""
    with socket.socket() as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
            message = f"Cannot listen on port {port}: {cause}. Choose another with --port."
            raise CommandError(message, returncode=2) from error


class _Server(Granian):  # type: ignore[misc, valid-type]
    after_start: Callable[[], object] = staticmethod(lambda: None)

    def startup(self, *arguments: Any) -> None:
        super().startup(*arguments)
        self.after_start()


def run(host: str, port: int, *, with_workers: bool, when_open: Callable[[], None]) -> None:
    """Serve until interrupted. The workers' threads begin once every fork has been made."""
    _allow_many_connections()
    granian = make_server(host, port, settings.WEB_PROCESSES, settings.LOGGING)
    granian.main_loop_interrupt = InterruptibleEvent()
    if sys.platform != "win32":
        _close_with_terminal(granian)
    # A fork shares this process's memory. It must not copy a thread's locks, or the broker's file.
    may_fork = sys.platform == "linux" and not has_sent_messages()
    multiprocessing.set_start_method("fork" if may_fork else "spawn", force=True)
    if may_fork:
        load_pages()
    connections.close_all()
    if may_fork and with_workers:
        fork_heavy_processes()
    with ExitStack() as stack:

        def start_threads() -> None:
            multiprocessing.set_start_method("spawn", force=True)
            if with_workers:
                stack.enter_context(background_work())
            Thread(target=_wait_until_listening, args=(port, when_open), daemon=True).start()

        granian.after_start = start_threads
        # Given a name, Granian would search the current folder, and might find another `config`.
        loader = partial(load_application, RawValue(c_int))
        granian.serve(target_loader=loader, wrap_loader=False)


def make_server(host: str, port: int, processes: int, logs: dict[str, Any] | None = None) -> Any:
    return _Server(
        "config.wsgi",
        address=host,
        port=port,
        interface=Interfaces.RSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=processes,
        # It caps open connections, and every phone keeps a few.
        backpressure=4096,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
        log_dictconfig=logs,
    )


def _close_with_terminal(granian: Any) -> None:
    """Make SIGHUP close the hall, unless it runs under `nohup`. Granian would reload on it."""
    ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    handler = signal.SIG_IGN if ignored else granian.signal_handler_interrupt
    granian.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def _wait_until_listening(port: int, when_open: Callable[[], None]) -> None:
    while True:
        try:
            socket.create_connection((LOOPBACK, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            return when_open()


def _allow_many_connections() -> None:
    """Raise the limit on open files. macOS starts at 256, fewer than a room of phones needs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 8192 if hard == resource.RLIM_INFINITY else min(8192, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
