"""From the bytes of a port or a log, in pieces of any size, to each new reading."""

import re
from collections import Counter
from collections.abc import Iterator

from firmware_bridge.protocol import MAX_LINE_LENGTH, OPENING, Fault, Line, read_line

# A frame's opening also ends whatever came before it, so a lost line end costs no good reading.
_BREAK = re.compile(rb"[\r\n]+|(?=" + re.escape(OPENING.encode()) + rb")")
# What the Arduino IDE's serial monitor puts before each line.
_TIME_OF_DAY = re.compile(r"[0-9:.]+ ->")


class Reader:
    """Counts what it skips, and holds no more than one line's worth of unfinished input."""

    def __init__(self) -> None:
        self.readings = 0
        self.repeats = 0
        self.skipped: Counter[Fault] = Counter()
        self.last: Line | None = None
        self._seen: set[tuple[object, ...]] = set()
        self._unfinished = b""
        self._overlong = False

    def feed(self, data: bytes) -> list[Line]:
        held, self._unfinished = self._unfinished, b""
        *pieces, rest = _BREAK.split(held + data)
        lines = [line for piece in pieces for line in self._take(piece)]
        if len(rest) > MAX_LINE_LENGTH:
            # The tail may be the first bytes of an opening.
            self._overlong, rest = True, rest[-len(OPENING) :]
        self._unfinished = rest
        return lines

    def finish(self) -> list[Line]:
        """The end of a log, whose last line need not have a line end."""
        return self.feed(b"\n")

    def cut(self) -> None:
        """A pulled cable. The line in hand is dropped: `Health: 8` may have been `Health: 80`."""
        if self._unfinished.strip():
            self.skipped[Fault.PARTIAL] += 1
        self._unfinished, self._overlong = b"", False

    def summary(self) -> str:
        counts = [f"{self.readings:,} read", f"{self.repeats:,} repeated"]
        faults = ", ".join(f"{count:,} {fault}" for fault, count in self.skipped.items())
        return ", ".join(counts) + (f"; skipped {faults}" if faults else "")

    def _take(self, piece: bytes) -> Iterator[Line]:
        overlong, self._overlong = self._overlong or len(piece) > MAX_LINE_LENGTH, False
        text = piece.decode(errors="replace").strip()
        if not overlong and (not text or _TIME_OF_DAY.fullmatch(text)):
            return
        line = Fault.OVERLONG if overlong else read_line(text)
        if isinstance(line, Fault):
            self.skipped[line] += 1
        elif self._is_repeat(line):
            self.repeats += 1
        else:
            self.readings += 1
            self.last = line
            yield line

    def _is_repeat(self, line: Line) -> bool:
        if line.boot is None:
            return self.last is not None and self.last.totals == line.totals
        key = line.boot, line.seq, line.event, line.totals
        repeat = key in self._seen
        self._seen.add(key)
        return repeat
