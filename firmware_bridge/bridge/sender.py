"""Sends readings from the spool to the hall, in a thread, so that no request delays the port."""

import hashlib
import time
from collections.abc import Sequence
from threading import Event, Thread

from firmware_bridge.bridge.client import HallClient
from firmware_bridge.bridge.errors import BridgeError, HallUnreachable
from firmware_bridge.bridge.spool import Spool, SpooledLine
from firmware_bridge.protocol import CounterLine

#: How often an idle bridge asks whether the table has new totals for the counter.
IDLE_SECONDS = 1.0
RETRY_SECONDS = 0.5


class Sender(Thread):
    def __init__(self, client: HallClient, token: str, spool: Spool, *, salt: str) -> None:
        """`salt` seeds the lines' keys: the same lines with the same salt get the same keys."""
        super().__init__(daemon=True)
        self.client, self.spool, self._token, self._key = client, spool, token, salt
        self.board_connected = False
        #: The team that the hall says the counter is paired to.
        self.team = ""
        #: Why the last request got no answer; empty if it did.
        self.trouble = ""
        self.refusal: BridgeError | None = None
        self._set_line: str | None = None
        self._wake, self._done = Event(), Event()

    def add(self, lines: Sequence[CounterLine]) -> None:
        """Save the lines to disk, and wake the thread."""
        if lines:
            self.spool.add(
                [SpooledLine(key=self._next_key(line), line=line.text) for line in lines]
            )
            self._set_line = None
            self._wake.set()

    def take_set_line(self) -> str | None:
        """Return new totals for the board, unless it has readings that the hall has not seen."""
        line, self._set_line = self._set_line, None
        return None if self.spool.waiting else line

    def finish(self, patience: float) -> None:
        """Wait for the spool to empty. Give up after `patience` seconds with no progress."""
        waiting, deadline = self.spool.waiting, time.monotonic() + patience
        while self.spool.waiting and self.is_alive() and time.monotonic() < deadline:
            time.sleep(0.01)
            if self.spool.waiting < waiting:
                waiting, deadline = self.spool.waiting, time.monotonic() + patience
        self._done.set()
        self._wake.set()
        self.join(RETRY_SECONDS)

    def run(self) -> None:
        while not self._done.is_set() and not self.refusal:
            self._wake.clear()
            try:
                self._deliver()
            except HallUnreachable as error:
                self.trouble = str(error)
                self._done.wait(RETRY_SECONDS)
            except BridgeError as error:
                self.refusal = error
            else:
                self._wake.wait(0 if self.spool.waiting or self._done.is_set() else IDLE_SECONDS)

    def _deliver(self) -> None:
        batch = self.spool.oldest()
        answer = self.client.send(self._token, batch, connected=self.board_connected)
        self.team, self.trouble, self._set_line = answer["team"], "", answer["set"]
        self.spool.remove(batch)

    def _next_key(self, line: CounterLine) -> str:
        self._key = hashlib.sha256(f"{self._key}{line.text}".encode()).hexdigest()[:32]
        return self._key
