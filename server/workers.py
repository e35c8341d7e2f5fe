"""Runs Celery's worker and beat in threads, and the `heavy` queue's workers in processes."""

import logging
import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread
from typing import Any

from celery import current_app as app
from celery.beat import Service
from django.conf import settings

from hall.background import HEAVY
from server.broker import discard_if_damaged
from server.processes import run_heavy_worker

logger = logging.getLogger(__name__)


class _HeavyProcess:
    """It starts at once, and sleeps until it is told to work."""

    def __init__(self) -> None:
        self._told, self._tell = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.Process(
            target=run_heavy_worker, args=[self._told.recv], name="heavy", daemon=True
        )
        self._process.start()

    def work(self) -> None:
        self._tell.send(None)
        self._process.join()


_forked: list[_HeavyProcess] = []


def fork_heavy_processes() -> None:
    """Start them before this process has threads, so that they can share its memory."""
    _forked.extend(_HeavyProcess() for _ in range(settings.HEAVY_PROCESSES))


def run_worker(queue: str, **options: Any) -> None:
    # Unlike `app.Worker`, this installs no signal handlers, so it can run in a thread.
    worker = app.WorkController(
        queues=[queue], without_gossip=True, without_mingle=True, without_heartbeat=True, **options
    )
    worker.start()


@contextmanager
def background_work() -> Iterator[None]:
    """Run the workers during the block. A periodic task finishes any work that is cut short."""
    closing, working = Event(), Event()

    def keep_running(name: str, run: Callable[[], None]) -> None:
        def loop() -> None:
            while not closing.is_set():
                try:
                    run()
                except Exception:
                    logger.exception("%s failed", name)
                if not closing.wait(2):
                    logger.warning("%s stopped, and is starting again", name)

        Thread(target=loop, name=name, daemon=True).start()

    if not settings.REDIS_URL:
        discard_if_damaged()
    app.loader.import_default_modules()
    keep_running("The worker", partial(_work_short_tasks, working))
    keep_running("Beat", partial(_beat, working))
    for _ in range(settings.HEAVY_PROCESSES):
        keep_running("A heavy worker", _run_heavy_process)
    try:
        yield
    finally:
        closing.set()
        # An exiting Python refuses the pool its next task, which Celery would report as a crash.
        logging.disable()


def _work_short_tasks(working: Event) -> None:
    pool = {"pool_cls": "threads", "concurrency": 2, "prefetch_multiplier": 32}
    run_worker(app.conf.task_default_queue, ready_callback=lambda _: working.set(), **pool)


def _beat(working: Event) -> None:
    # Celery imports its parts as it starts, and two threads that do so together can deadlock.
    working.wait()
    Service(app, scheduler_cls=app.conf.beat_scheduler).start()


def _run_heavy_process() -> None:
    # Its worker needs much memory, so it starts only when it has a task.
    with app.connection_for_read() as broker:
        channel: Any = broker.ensure_connection().default_channel
        while not channel.queue_declare(HEAVY, durable=True).message_count:
            time.sleep(0.2)
    (_forked.pop() if _forked else _HeavyProcess()).work()
