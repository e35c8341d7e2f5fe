"""Reads a captured log."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from files.errors import UnreadableInput

STANDARD_INPUT = "-"
_CHUNK = 64 * 1024
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"


def read_log(source: str) -> Iterator[bytes]:
    """Yield the log in chunks, so that its size does not matter."""
    try:
        piped = source == STANDARD_INPUT
        with nullcontext(sys.stdin.buffer) if piped else Path(source).open("rb") as file:
            # A pipe may be live, so whatever has come is taken at once.
            for chunk in iter(lambda: file.read1(_CHUNK), b""):  # type: ignore[union-attr]
                # The lines are ASCII. Saving them as UTF-16 only adds a mark and null bytes.
                yield chunk.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS)
    except OSError as error:
        raise UnreadableInput(f"The file cannot be opened: {error.strerror}.") from error
