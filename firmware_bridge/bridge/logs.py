"""A captured log, in whichever encoding a terminal or an editor saved it."""

import codecs
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from files.errors import UnreadableInput
from firmware_bridge.reader import Reader

STANDARD_INPUT = "-"
_CHUNK = 64 * 1024
_WIDE_ENCODINGS = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")


def read_log(source: str) -> Iterator[bytes]:
    """The log as the port gave it, in pieces, so that its size does not matter."""
    try:
        piped = source == STANDARD_INPUT
        with nullcontext(sys.stdin.buffer) if piped else Path(source).open("rb") as file:
            # A pipe may be live, so whatever has come is taken at once.
            chunks = iter(lambda: file.read1(_CHUNK), b"")  # type: ignore[union-attr]
            head = next(chunks, b"")
            if encoding := _wide_encoding(head):
                decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
                yield decoder.decode(head).removeprefix("\ufeff").encode()
                yield from (decoder.decode(chunk).encode() for chunk in chunks)
            else:
                yield head.removeprefix(codecs.BOM_UTF8)
                yield from chunks
    except OSError as error:
        raise UnreadableInput(f"The file cannot be opened: {error.strerror}.") from error


def _wide_encoding(head: bytes) -> str | None:
    """Boot noise can look like a byte order mark, so the test is which one gives readings."""
    if b"\0" not in head or _has_readings(head):
        return None
    fitting = (e for e in _WIDE_ENCODINGS if _has_readings(head.decode(e, "replace").encode()))
    return next(fitting, None)


def _has_readings(data: bytes) -> bool:
    return bool(Reader().feed(data + b"\n"))
