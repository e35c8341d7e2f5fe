"""Background work.

Pending work is saved in the database, in the transaction that causes it. A message only wakes a
worker, and a periodic task finds the work of any message that was lost. So every task must be safe
to run twice.
"""

import atexit
import logging
from collections.abc import Callable, Hashable
from datetime import datetime
from threading import Condition, Thread
from time import monotonic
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
_rests: dict[str, float] = {}

#: Each app returns the time of its oldest pending work, for `/healthz`.
oldest_pending: Hook[[], datetime | None] = Hook()

#: The seconds between the runs of each periodic task, by the task's name.
PERIODIC_TASKS: dict[str, float] = {}


def every(*, seconds: float) -> Callable[[T], T]:
    """Decorate a `shared_task` so that beat sends it this often."""

    def schedule(task: T) -> T:
        PERIODIC_TASKS[task.name] = seconds
        return task

    return schedule


def heavy(task: T) -> T:
    """Decorate a `shared_task` so that it goes to the `HEAVY` queue."""
    _heavy_tasks.add(task.name)
    return task


def gathered(*, seconds: float) -> Callable[[T], T]:
    """Decorate a `shared_task` so that the messages of this long a time are sent as one."""

    def gather(task: T) -> T:
        _rests[task.name] = seconds
        return task

    return gather


def route_task(name: str, *_: object, **__: object) -> dict[str, str] | None:
    """Choose a task's queue, for `CELERY_TASK_ROUTES`."""
    return {"queue": HEAVY} if name in _heavy_tasks else None


def enqueue(task: "Task[Any, Any]", *args: Hashable) -> None:
    """Send the task once this transaction commits. The request does not wait for the broker."""
    if task.app.conf.task_always_eager:
        transaction.on_commit(lambda: task.apply(args))
    else:
        transaction.on_commit(lambda: _publisher.add(task, args), robust=True)


def has_sent_messages() -> bool:
    """Return whether this process may have a thread that sends, or a connection to the broker."""
    return _publisher.is_used


class _Publisher:
    """Sends messages from its own thread. Equal messages that wait together are sent once."""

    def __init__(self) -> None:
        self._changed = Condition()
        #: Each waiting message, and when it is due.
        self._waiting: dict[tuple[Task[Any, Any], tuple[Hashable, ...]], float] = {}
        self._rests_until: dict[str, float] = {}
        self._sender: Thread | None = None
        self.is_used = False

    def add(self, task: "Task[Any, Any]", args: tuple[Hashable, ...]) -> None:
        with self._changed:
            if (task, args) in self._waiting:
                return
            due = max(monotonic(), self._rests_until.get(task.name, 0))
            self._waiting[task, args] = due
            self._rests_until[task.name] = due + _rests.get(task.name, 0)
            if self._sender is None or not self._sender.is_alive():
                self._sender = Thread(target=self._send, name="publisher", daemon=True)
                self._sender.start()
                self.is_used = True
            self._changed.notify()

    def drain(self) -> None:
        """Give a command's last messages a moment to be sent before it exits."""
        if sender := self._sender:
            sender.join(timeout=2)

    def _send(self) -> None:
        while batch := self._next_batch():
            try:
                for task, args in batch:
                    task.apply_async(args, retry=False)
            except Exception as error:  # each transport raises its own library's errors
                logger.warning("The broker is down, so work waits for its periodic task: %s", error)

    def _next_batch(self) -> list[tuple["Task[Any, Any]", tuple[Hashable, ...]]]:
        with self._changed:
            while self._waiting and (rest := min(self._waiting.values()) - monotonic()) > 0:
                self._changed.wait(rest)
            batch = [message for message, due in self._waiting.items() if due <= monotonic()]
            for message in batch:
                del self._waiting[message]
            if not batch:
                self._sender = None
            return batch


_publisher = _Publisher()
atexit.register(_publisher.drain)
