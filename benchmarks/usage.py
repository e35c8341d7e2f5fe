"""The memory and processor time of a running hall. Linux only."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

import psutil
from django.db import connection


def _find_postmaster() -> int:
    with suppress(psutil.Error):
        if connection.vendor == "postgresql":
            return psutil.Process(connection.connection.info.backend_pid).ppid()
    return 0


@dataclass
class Usage:
    """Follows `serve` and its children, and PostgreSQL if it runs on this machine."""

    leader: int
    postmaster: int = field(default_factory=_find_postmaster)
    #: The peak, with the pages that the processes share counted once (PSS).
    megabytes: float = 0
    #: The processor seconds of each process that has been seen.
    hall: dict[int, float] = field(default_factory=dict)
    database: dict[int, float] = field(default_factory=dict)

    def sample_hall(self) -> None:
        total = 0
        for process in _family(self.leader):
            with suppress(psutil.Error):
                self.hall[process.pid] = sum(process.cpu_times()[:2])
                total += process.memory_full_info().pss
        self.megabytes = max(self.megabytes, total / 1e6)

    def sample(self) -> None:
        self.sample_hall()
        with suppress(psutil.Error):
            for process in _family(self.postmaster) if self.postmaster else ():
                self.database[process.pid] = sum(process.cpu_times()[:2])

    def start(self) -> None:
        self.sample()
        self._at_start = time.monotonic(), dict(self.hall), sum(self.database.values())

    def processors(self) -> tuple[list[float], float]:
        """Return each process's share of a processor since `start`, and the database's."""
        self.sample()
        began, hall, database = self._at_start
        seconds = time.monotonic() - began
        shares = [(used - hall.get(pid, 0)) / seconds for pid, used in self.hall.items()]
        return sorted(shares, reverse=True), (sum(self.database.values()) - database) / seconds


def _family(pid: int) -> list[psutil.Process]:
    parent = psutil.Process(pid)
    return [parent, *parent.children(recursive=True)]
