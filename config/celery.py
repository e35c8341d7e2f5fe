"""The Celery app: `celery -A config worker`, or the threads and processes that `serve` starts."""

import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from celery import Celery, signals
from kombu.transport import TRANSPORT_ALIASES

from hall.background import PERIODIC_TASKS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# The checks would load every view into every worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
TRANSPORT_ALIASES["embedded"] = "server.broker:Transport"

_search_path = list(sys.path)
app = Celery("mythhall")
# Celery puts the current folder first, where a stray `config.py` would hide ours. Move it to the
# end. If it were removed, Celery would put it first again whenever it imports tasks.
sys.path[:] = [*_search_path, str(Path.cwd())]
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@signals.beat_init.connect
def schedule_periodic_tasks(sender: Any, **_: object) -> None:
    """Schedule each periodic task. It also runs at once, to catch up after a restart."""
    app.loader.import_default_modules()
    for task, seconds in PERIODIC_TASKS.items():
        sender.scheduler.add(
            name=task,
            task=task,
            schedule=seconds,
            last_run_at=datetime(2000, 1, 1, tzinfo=UTC),
            options={"expires": max(seconds, 60)},
        )


@signals.setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """Celery leaves logging alone if anything listens to this signal."""
