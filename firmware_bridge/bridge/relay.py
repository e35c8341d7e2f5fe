"""The bridge's main loop."""

import time
from collections.abc import Callable, Iterable

from firmware_bridge.bridge.ports import Port
from firmware_bridge.bridge.sender import Sender
from firmware_bridge.bridge.status import StatusLine
from firmware_bridge.protocol import CounterEvent, CounterLine, set_line
from firmware_bridge.reader import LineReader
from firmware_bridge.totals import Totals

RECONNECT_SECONDS = 0.25
#: How long a counter has to answer new totals before they are sent again.
SET_SECONDS = 2.0


class Relay:
    def __init__(
        self, sender: Sender | None, status: StatusLine, on_reading: Callable[[CounterLine], None]
    ) -> None:
        self.reader = LineReader()
        self._sender, self._status, self._on_reading = sender, status, on_reading

    def read_log(self, chunks: Iterable[bytes]) -> None:
        for chunk in chunks:
            self._pass_on(self.reader.feed(chunk))
        self._pass_on(self.reader.finish())

    def read_port(self, port: Port, wanted: Totals | None = None) -> None:
        """Read until interrupted, or until the hall refuses the token."""
        sender, next_set = self._sender, 0.0
        while not (sender and sender.refusal):
            data = port.read()
            if data is None:
                self.reader.cut()
                time.sleep(RECONNECT_SECONDS)
            lines = self.reader.feed(data or b"")
            self._pass_on(lines)
            if any(line.event is CounterEvent.SET for line in lines):
                wanted = None
            order = None
            if sender:
                sender.board_connected = port.connected
                order = sender.take_set_line()
            # Opening the port resets an Uno, which hears nothing until it has spoken.
            if wanted and self.reader.last:
                order = set_line(wanted)
            if order and time.monotonic() >= next_set:
                port.write(order)
                next_set = time.monotonic() + SET_SECONDS
            self._status.show(self._state(port), self._figures())

    def _pass_on(self, lines: list[CounterLine]) -> None:
        if self._sender:
            self._sender.add(lines)
        for line in lines:
            self._on_reading(line)

    def _state(self, port: Port) -> str:
        board = f"Reading {port.device}." if port.connected else "Unplugged: waiting for the board."
        if self._sender and self._sender.trouble:
            return f"{board} {self._sender.trouble} Readings are kept on disk."
        if self._sender and self._sender.team:
            return f"{board} Sending for {self._sender.team}."
        return board

    def _figures(self) -> str:
        parts = [str(self.reader.last.totals) if self.reader.last else "no reading yet"]
        if self._sender:
            parts.append(f"{self._sender.spool.waiting:,} to send")
        return " | ".join([*parts, self.reader.summary()])
