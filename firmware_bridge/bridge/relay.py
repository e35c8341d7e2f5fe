"""The bridge's loop: read, keep, show."""

import time
from collections.abc import Callable, Iterable

from firmware_bridge.bridge.courier import Courier
from firmware_bridge.bridge.ports import Port
from firmware_bridge.bridge.status import StatusLine
from firmware_bridge.protocol import Event, Line, set_line
from firmware_bridge.reader import Reader
from firmware_bridge.totals import Totals

RECONNECT_SECONDS = 0.25
#: How long a counter has to answer new totals before they are sent again.
SET_SECONDS = 2.0


class Relay:
    def __init__(
        self, courier: Courier | None, status: StatusLine, on_reading: Callable[[Line], None]
    ) -> None:
        self.reader = Reader()
        self._courier, self._status, self._on_reading = courier, status, on_reading

    def read_log(self, chunks: Iterable[bytes]) -> None:
        for chunk in chunks:
            self._pass_on(self.reader.feed(chunk))
        self._pass_on(self.reader.finish())

    def read_port(self, port: Port, wanted: Totals | None = None) -> None:
        """Goes on until it is interrupted, or the hall refuses the token."""
        courier, next_set = self._courier, 0.0
        while not (courier and courier.refusal):
            data = port.read()
            if data is None:
                self.reader.cut()
                time.sleep(RECONNECT_SECONDS)
            lines = self.reader.feed(data or b"")
            self._pass_on(lines)
            if any(line.event is Event.SET for line in lines):
                wanted = None
            order = None
            if courier:
                courier.board_connected = port.connected
                order = courier.take_set_line()
            # Opening the port resets an Uno, which hears nothing until it has spoken.
            if wanted and self.reader.last:
                order = set_line(wanted)
            if order and time.monotonic() >= next_set:
                port.write(order)
                next_set = time.monotonic() + SET_SECONDS
            self._status.show(self._state(port), self._figures())

    def _pass_on(self, lines: list[Line]) -> None:
        if self._courier:
            self._courier.add(lines)
        for line in lines:
            self._on_reading(line)

    def _state(self, port: Port) -> str:
        board = f"Reading {port.device}." if port.connected else "Unplugged: waiting for the board."
        if self._courier and self._courier.trouble:
            return f"{board} {self._courier.trouble} Readings are kept on disk."
        if self._courier and self._courier.team:
            return f"{board} Sending for {self._courier.team}."
        return board

    def _figures(self) -> str:
        parts = [str(self.reader.last.totals) if self.reader.last else "no reading yet"]
        if self._courier:
            parts.append(f"{self._courier.spool.waiting:,} to send")
        return " | ".join([*parts, self.reader.summary()])
