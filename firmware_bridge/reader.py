"""Turns the bytes of a port or a log, in chunks of any size, into new readings."""

import re
from collections import Counter
from collections.abc import Iterator

from firmware_bridge.protocol import MAX_LINE_LENGTH, OPENING, CounterLine, SkipReason, parse_line

# A frame's opening also ends whatever came before it, so a lost line end costs no good reading.
_BREAK = re.compile(rb"[\r\n]+|(?=" + re.escape(OPENING.encode()) + rb")")
# What the Arduino IDE's serial monitor puts before each line.
_TIME_OF_DAY = re.compile(r"[0-9:.]+ ->")


class LineReader:
    """Splits bytes into lines, drops repeats, and counts the lines that it skips."""

    def __init__(self) -> None:
        self.readings = 0
        self.repeats = 0
        self.skipped: Counter[SkipReason] = Counter()
        self.last: CounterLine | None = None
        self._seen: set[tuple[object, ...]] = set()
        self._unfinished = b""
        self._overlong = False

    def feed(self, data: bytes) -> list[CounterLine]:
        held, self._unfinished = self._unfinished, b""
        *pieces, rest = _BREAK.split(held + data)
        lines = [line for piece in pieces for line in self._take(piece)]
        if len(rest) > MAX_LINE_LENGTH:
            # The tail may be the first bytes of an opening.
            self._overlong, rest = True, rest[-len(OPENING) :]
        self._unfinished = rest
        return lines

    def finish(self) -> list[CounterLine]:
        """Read the last line of a log, which need not have a line end."""
        return self.feed(b"\n")

    def cut(self) -> None:
        """Drop the unfinished line after a disconnection: `Health: 8` may have been 80."""
        if self._unfinished.strip():
            self.skipped[SkipReason.PARTIAL] += 1
        self._unfinished, self._overlong = b"", False

    def summary(self) -> str:
        counts = [f"{self.readings:,} read", f"{self.repeats:,} repeated"]
        faults = ", ".join(f"{count:,} {fault}" for fault, count in self.skipped.items())
        return ", ".join(counts) + (f"; skipped {faults}" if faults else "")

    def _take(self, piece: bytes) -> Iterator[CounterLine]:
        overlong, self._overlong = self._overlong or len(piece) > MAX_LINE_LENGTH, False
        text = piece.decode(errors="replace").strip()
        if not overlong and (not text or _TIME_OF_DAY.fullmatch(text)):
            return
        line = SkipReason.OVERLONG if overlong else parse_line(text)
        if isinstance(line, SkipReason):
            self.skipped[line] += 1
        elif self._is_repeat(line):
            self.repeats += 1
        else:
            self.readings += 1
            self.last = line
            yield line

    def _is_repeat(self, line: CounterLine) -> bool:
        if line.boot is None:
            return self.last is not None and self.last.totals == line.totals
        key = line.boot, line.seq, line.event, line.totals
        repeat = key in self._seen
        self._seen.add(key)
        return repeat
