"""Steady time: the hall's own time, which no change of the computer's clock moves.

Use it for whatever runs out or is waited for. Use `timezone.now` for the calendar, and for a stamp
that is only shown. The two are equal until the computer's clock is changed, and differ from then
on, so a steady moment goes through `to_wall` before a person or a script sees it.

It advances with the computer's uptime. The `TimeMark` in the database ties the two together, so
that every process agrees, also after a restart.
"""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from hall import uptime
from hall.models import TimeMark

MARK_EVERY_SECONDS = 5
#: The machines of a site drift apart, so each process reads the mark again this often.
_REREAD_SECONDS = 60
#: A smaller difference between two clocks is only the delay between reading them.
_NOISE_SECONDS = 0.25


@dataclass
class _Clock:
    """One process's copy of steady time. Its threads may race, since all write the same values."""

    #: The steady timestamp at which the uptime was zero.
    origin: float | None = None
    #: How many seconds steady time is ahead of the computer's clock.
    lead: float = 0.0
    #: The uptime at which the mark is to be read again.
    reread_at: float = 0.0

    def measure_lead(self) -> timedelta:
        if self.origin is None or uptime.seconds() >= self.reread_at:
            self.read_mark()
        assert self.origin is not None
        lead = self.origin + uptime.seconds() - time.time()
        if abs(lead - self.lead) > _NOISE_SECONDS:
            self.lead = lead
        return timedelta(seconds=self.lead)

    def read_mark(self) -> None:
        mark = TimeMark.objects.annotate(wall_now=Now()).first()
        up = uptime.seconds()
        if mark is None:
            if self.origin is None:
                self.origin = time.time() - up
        elif mark.boot_id and mark.boot_id == uptime.boot_id() and mark.uptime <= up:
            self.origin = mark.steady.timestamp() - mark.uptime
        else:
            # Only the wall clock spans a reboot, or two machines. A process that is running
            # trusts it only for the few seconds that a fresh mark is old.
            age = (mark.wall_now - mark.wall).total_seconds()
            if self.origin is None or 0 <= age <= 2 * MARK_EVERY_SECONDS:
                self.origin = mark.steady.timestamp() + max(age, 0) - up
        self.reread_at = up + _REREAD_SECONDS


_clock = _Clock()
_without_mark = ContextVar("without_mark", default=False)


@contextmanager
def without_mark() -> Iterator[None]:
    """Have `now` give the computer's time, for work that cannot count on the hall's database."""
    token = _without_mark.set(True)
    try:
        yield
    finally:
        _without_mark.reset(token)


def now() -> datetime:
    if _without_mark.get():
        return timezone.now()
    while True:
        lead, wall = _clock.measure_lead(), timezone.now()
        if lead == _clock.measure_lead():  # Otherwise the clock was set between the two readings.
            return wall + lead


def to_wall(moment: datetime) -> datetime:
    """Return what the computer's clock, as it is set now, shows at a steady moment."""
    return moment - _clock.measure_lead()


def rows_to_wall(rows: Iterable[Mapping[str, Any]], field: str) -> list[dict[str, Any]]:
    """Apply `to_wall` to one field of each row, for an export."""
    return [{**row, field: to_wall(row[field])} for row in rows]


@transaction.atomic
def save_mark() -> None:
    """Store the present moment, for other processes and for the next start."""
    # The lock comes first, so that no wait falls between the readings of the clocks.
    TimeMark.objects.select_for_update().first()
    _clock.read_mark()
    assert _clock.origin is not None
    up = uptime.seconds()
    steady = datetime.fromtimestamp(_clock.origin + up, UTC)
    clocks = {"steady": steady, "wall": Now(), "uptime": up, "boot_id": uptime.boot_id()}
    TimeMark.objects.update_or_create(clocks, pk=1)
