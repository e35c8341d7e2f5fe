"""The entry points of the server's child processes. They import this before Django is set up."""

import gc
import multiprocessing
import os
import platform
import signal
import sys
import time
from collections.abc import Callable
from ctypes import CDLL, c_int
from functools import cache
from threading import Thread
from wsgiref.types import WSGIApplication

from files.locks import file_lock

_LONGEST_WAIT_SECONDS = 10
_M_ARENA_MAX = -8
#: These are compiled before the first round, and not in its rush.
_TEMPLATES_OF_THE_ROOM = ("tournaments", "matches")


@cache
def load_pages() -> WSGIApplication:
    from django.conf import settings
    from django.template.loader import get_template
    from django.urls import get_resolver

    from config.wsgi import application

    get_resolver().check()  # imports every view now, and not in the first request
    templates = settings.BASE_DIR / "templates"
    for folder in _TEMPLATES_OF_THE_ROOM:
        for path in (templates / folder).rglob("*.html"):
            get_template(path.relative_to(templates).as_posix())
    # A full collection would walk every module, and stop all pages for a tenth of a second.
    gc.freeze()
    return application


def load_application(loaded: c_int) -> object:
    """`loaded` counts the web processes that are ready, in memory that they share."""
    if platform.libc_ver()[0] == "glibc":
        # glibc would give each thread a heap of its own, and each would grow to the largest page.
        CDLL(None).mallopt(_M_ARENA_MAX, 1)
    _end_with_parent()
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # for `server.polls`, which says why
    application = load_pages()
    from server.gateway import CONNECTIONS, Gateway
    from server.pool import pool_connections

    pool_connections(CONNECTIONS)
    gc.set_threshold(5_000)
    # A write gives up the GIL at each query, and holds its locks while it waits to get it back.
    sys.setswitchinterval(0.0003)
    _wait_for_the_others(loaded)
    return Gateway(application)


def _wait_for_the_others(loaded: c_int) -> None:
    """A phone keeps its connection, so the first process to listen would keep the whole room."""
    from django.conf import settings

    with file_lock(settings.DATA_DIR / "starting.lock"):
        loaded.value += 1
    give_up_at = time.monotonic() + _LONGEST_WAIT_SECONDS
    while loaded.value < settings.WEB_PROCESSES and time.monotonic() < give_up_at:
        time.sleep(0.002)


def run_heavy_worker(wait_until_told: Callable[[], object]) -> None:
    # Ctrl+C reaches every process of the terminal, and the parent ends this one.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _end_with_parent()
    _lower_priority()
    wait_until_told()
    import django

    django.setup()
    from hall.background import HEAVY
    from server.workers import run_worker

    run_worker(HEAVY, pool_cls="solo", concurrency=1, prefetch_multiplier=1)


def _end_with_parent() -> None:
    """Exit when the parent does, or the child of a killed server would keep the port."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, name="parent", daemon=True).start()


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        this_process, below_normal = c_void_p(-1), 0x4000
        windll.kernel32.SetPriorityClass(this_process, below_normal)
    else:
        os.nice(10)
