"""Keeps the readings that the hall has not acknowledged, in a folder of small numbered files.

A file is written atomically, and deleted only after the hall has answered. So at worst a crash
sends a reading again, which the hall ignores.
"""

import json
import secrets
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import TypedDict

from files.atomic import write_atomically
from firmware_bridge.bridge.errors import BridgeError
from firmware_bridge.protocol import MAX_BATCH


class SpooledLine(TypedDict):
    key: str
    line: str


def write_durably(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with write_atomically(path) as file:
            file.write(text.encode())
    except OSError as error:
        raise BridgeError(f"{path.parent} cannot be written to: {error.strerror}.") from error


class Spool:
    """A queue on disk. One thread may add while another takes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        paths = sorted(folder.glob(f"{'[0-9]' * 12}-*.json"))
        self._files = deque((path, _load(path)) for path in paths)
        self._number = int(paths[-1].name[:12]) if paths else 0
        self._lock = Lock()
        self.waiting = sum(len(readings) for _, readings in self._files)

    def add(self, readings: Sequence[SpooledLine]) -> None:
        for start in range(0, len(readings), MAX_BATCH):
            batch = list(readings[start : start + MAX_BATCH])
            self._number += 1
            path = self.folder / f"{self._number:012}-{secrets.token_hex(4)}.json"
            write_durably(path, json.dumps(batch))
            with self._lock:
                self._files.append((path, batch))
                self.waiting += len(batch)

    def oldest(self) -> list[SpooledLine]:
        """Return the oldest readings: as many whole files as one request may carry."""
        batch: list[SpooledLine] = []
        with self._lock:
            for _, readings in self._files:
                if len(batch) + len(readings) > MAX_BATCH:
                    break
                batch += readings
        return batch

    def remove(self, batch: Sequence[SpooledLine]) -> None:
        """Delete the readings that `oldest` returned."""
        left = len(batch)
        while left:
            with self._lock:
                path, readings = self._files.popleft()
                self.waiting -= len(readings)
            left -= len(readings)
            path.unlink(missing_ok=True)


def _load(path: Path) -> list[SpooledLine]:
    try:
        return [
            SpooledLine(key=each["key"], line=each["line"])
            for each in json.loads(path.read_bytes())
        ]
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise BridgeError(f"{path} is damaged. Move it away, and start again.") from error
