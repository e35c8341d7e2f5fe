"""Work that is done after the request.

What is owed is written to the database in the transaction of its cause. A message only nudges a
worker to look, and a sweep finds whatever a lost message missed. So tasks must be idempotent.
"""

import atexit
import logging
from collections.abc import Callable, Hashable
from datetime import datetime
from threading import Lock, Thread
from typing import Any, TypeVar

from celery import Task
from django.db import transaction

from hall.hooks import Hook

logger = logging.getLogger(__name__)
T = TypeVar("T", bound="Task[Any, Any]")

#: The queue of tasks that keep a processor busy. Low-priority processes serve it, because one
#: busy thread in the server would slow every page.
HEAVY = "heavy"
_heavy_tasks: set[str] = set()

#: Since when an app's oldest piece of owed work has waited, for `/healthz`.
oldest_pending: Hook[[], datetime | None] = Hook()

#: The seconds between the runs of each sweep, by its task's name.
PERIODIC_TASKS: dict[str, float] = {}


def every(*, seconds: float) -> Callable[[T], T]:
    """Above `@shared_task` in an app's `tasks.py`: beat sends the task this often."""

    def schedule(task: T) -> T:
        PERIODIC_TASKS[task.name] = seconds
        return task

    return schedule


def heavy(task: T) -> T:
    """Above `@shared_task`: the task goes to the `HEAVY` queue."""
    _heavy_tasks.add(task.name)
    return task


def route(name: str, *_: object, **__: object) -> dict[str, str] | None:
    """Celery's router."""
    return {"queue": HEAVY} if name in _heavy_tasks else None


def enqueue(task: "Task[Any, Any]", *args: Hashable) -> None:
    """Sends the task once this transaction commits. No request waits for the broker."""
    if task.app.conf.task_always_eager:
        transaction.on_commit(lambda: task.apply(args))
    else:
        transaction.on_commit(lambda: _outbox.add(task, args), robust=True)


class _Outbox:
    """Publishes from a thread of its own. Equal messages that wait together are sent once."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._waiting: dict[tuple[Task[Any, Any], tuple[Hashable, ...]], None] = {}
        self._sender: Thread | None = None

    def add(self, task: "Task[Any, Any]", args: tuple[Hashable, ...]) -> None:
        with self._lock:
            self._waiting[task, args] = None
            if self._sender is None or not self._sender.is_alive():
                self._sender = Thread(target=self._send, name="nudges", daemon=True)
                self._sender.start()

    def drain(self) -> None:
        """Gives a command's last nudges a moment to leave."""
        if sender := self._sender:
            sender.join(timeout=2)

    def _send(self) -> None:
        while True:
            with self._lock:
                batch, self._waiting = self._waiting, {}
                if not batch:
                    self._sender = None
                    return
            try:
                for task, args in batch:
                    task.apply_async(args, retry=False)
            except Exception as error:  # each transport raises its own library's errors
                logger.warning("The broker is down, so work waits for its sweep: %s", error)


_outbox = _Outbox()
atexit.register(_outbox.drain)
