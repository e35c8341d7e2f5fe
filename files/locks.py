"""A lock between processes. It works on every platform, and is released if its holder dies.

It is an empty SQLite file, because the bootstrap needs it before any library is installed.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


class LockHeld(Exception):
    """Another process has the lock."""


@contextmanager
def file_lock(path: Path, *, wait: float = 900) -> Iterator[None]:
    with closing(sqlite3.connect(path, timeout=wait, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise LockHeld(path) from error
            raise
        yield
