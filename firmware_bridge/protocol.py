"""Reads a counter's lines, and writes the line that sets it. docs/counter.md has the format."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from operator import xor

from files.numbers import parse_integer
from firmware_bridge.totals import Totals

BAUD = 9600
MAX_LINE_LENGTH = 200
OPENING = "$MYTH"
#: The most lines that go to the hall in one request.
MAX_BATCH = 500


class CounterEvent(StrEnum):
    START = "start"
    ATTACK = "attack"
    DEFENSE = "defense"
    APPLY = "apply"
    SET = "set"


class SkipReason(StrEnum):
    """Why a line is skipped."""

    NOISE = "noise"
    PARTIAL = "partial"
    CHECKSUM = "bad checksum"
    OVERLONG = "overlong"


@dataclass(frozen=True)
class CounterLine:
    """One parsed line from a counter. A home-made sketch sends only the totals."""

    text: str
    totals: Totals
    boot: str | None = None
    seq: int | None = None
    event: CounterEvent | None = None

    def as_json(self) -> dict[str, str | int | None]:
        return {"boot": self.boot, "seq": self.seq, "event": self.event, **self.totals._asdict()}


_FRAME = re.compile(r"\$(MYTH,[^*$]*)\*([0-9A-Fa-f]{2})")
_FRAME_END = re.compile(r"[0-9]\*[0-9A-Fa-f]{2}\s*$")
_BODY = re.compile(
    rf"MYTH,([0-9A-Fa-f]{{4}}),([0-9]{{1,9}}),({'|'.join(CounterEvent)}),"
    r"([0-9]{1,4}),([0-9]{1,4}),(-?[0-9]{1,5})"
)
# The full words need no boundary, so that two lines that have run together are noticed.
_PLAIN = re.compile(
    r"(?:(?P<attack>attack|\batk|\batt)|(?P<defense>defen[sc]e|\bdef)|(?P<health>health|\bhp))"
    r"""["']?\s*[:=]?\s*(?P<number>[-+−]?[0-9]+(?:\.[0-9]+)?)(?=$|[\s,;|/)\]}."'a-z])""",
    re.IGNORECASE,
)
_MAX_PLAIN = 99_999


def parse_line(text: str) -> CounterLine | SkipReason:
    """Parse a line. Text around a whole frame, such as boot noise or a timestamp, is ignored."""
    if frame := _FRAME.search(text):
        return _read_frame(frame)
    if len(text) > MAX_LINE_LENGTH:
        return SkipReason.OVERLONG
    if OPENING in text or _FRAME_END.search(text):
        return SkipReason.PARTIAL
    return _read_plain(text)


def set_line(totals: Totals) -> str:
    """Return the line that gives a counter new totals."""
    return frame(f"MYTH,SET,{totals.attack},{totals.defense},{totals.health}")


def counter_line(boot: str, seq: int, event: CounterEvent, totals: Totals) -> CounterLine:
    """Return the line that a counter would send."""
    text = frame(f"MYTH,{boot},{seq},{event},{totals.attack},{totals.defense},{totals.health}")
    return CounterLine(text, totals, boot, seq, event)


def frame(body: str) -> str:
    return f"${body}*{_checksum(body):02X}"


def _checksum(body: str) -> int:
    return reduce(xor, body.encode(errors="replace"), 0)


def _read_frame(found: re.Match[str]) -> CounterLine | SkipReason:
    if len(found[0]) > MAX_LINE_LENGTH:
        return SkipReason.OVERLONG
    if _checksum(found[1]) != int(found[2], 16):
        return SkipReason.CHECKSUM
    body = _BODY.fullmatch(found[1])
    if body is None:
        return SkipReason.NOISE
    boot, seq, event, *totals = body.groups()
    return CounterLine(
        found[0], Totals(*map(int, totals)), boot.upper(), int(seq), CounterEvent(event)
    )


def _read_plain(text: str) -> CounterLine | SkipReason:
    fields = list(_PLAIN.finditer(text))
    if not fields:
        return SkipReason.NOISE
    numbers = {
        key: number
        for field in fields
        for key in Totals._fields
        if field[key] and (number := parse_integer(field["number"])) is not None
    }
    if not len(numbers) == len(fields) == len(Totals._fields):
        return SkipReason.PARTIAL
    # With no checksum, a garbled byte among the numbers is the only sign of damage.
    said = " ".join(text[fields[0].start() : fields[-1].end()].split())
    garbled = "\ufffd" in said or not said.isprintable()
    if garbled or max(map(abs, numbers.values())) > _MAX_PLAIN:
        return SkipReason.NOISE
    return CounterLine(said, Totals(**numbers))
