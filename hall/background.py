"""Work that is done after the request.

What is owed is written to the database in the transaction of its cause. A message only nudges a
worker to look, and a sweep finds whatever a lost message missed. So tasks must be idempotent.
"""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

from celery import Task
from django.db import transaction

from hall.hooks import Hook

logger = logging.getLogger(__name__)
T = TypeVar("T", bound="Task[Any, Any]")

#: The queue of tasks that keep a processor busy: `@shared_task(queue=HEAVY)`. Low-priority
#: processes serve it, because one busy thread in the server would slow every page.
HEAVY = "heavy"

#: Since when an app's oldest piece of owed work has waited, for `/healthz`.
oldest_owed: Hook[[], datetime | None] = Hook()

#: The seconds between the runs of each sweep, by its task's name.
SWEEPS: dict[str, float] = {}


def every(*, seconds: float) -> Callable[[T], T]:
    """Above `@shared_task` in an app's `tasks.py`: beat sends the task this often."""

    def schedule(task: T) -> T:
        SWEEPS[task.name] = seconds
        return task

    return schedule


def nudge(task: "Task[Any, Any]", *args: object) -> None:
    """Sends the task once this transaction commits. A broker that is down fails no request."""

    def send() -> None:
        try:
            task.apply_async(args, retry=False)
        except Exception as error:  # each transport raises its own library's errors
            logger.warning("Could not send %s: %s", task.name, error)

    transaction.on_commit(send)
