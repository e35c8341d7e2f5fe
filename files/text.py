"""From a path or bytes to lines of text."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from files.errors import UnreadableInput

MAX_TEXT_BYTES = 2_000_000
MAX_LINE_LENGTH = 10_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = {b"%PDF-": "a PDF", b"{\\rtf": "rich text (RTF)"}
_LINE = re.compile(rb"[^\r\n]*[\r\n]*")
_LINE_END = re.compile(r"\r\n?")
_CONTROL = re.compile(r"[\x00\x02-\x08\x0e-\x1f\x7f]")


def read_file(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise UnreadableInput(f"The file cannot be opened: {error.strerror}.") from error
    ensure_size(len(data), max_bytes)
    return data


def ensure_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise UnreadableInput(f"The file is larger than the limit of {max_bytes / 1e6:g} MB.")


def decode(data: bytes, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a mark, as text with LF line ends."""
    ensure_size(len(data), max_bytes)
    for start, kind in _DOCUMENTS.items():
        if data.startswith(start):
            raise UnreadableInput(f"This is {kind}. Save or paste its text as plain text.", 1)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding not in ("utf-8", "utf-8-sig"):
            raise _unknown_encoding(data[: error.start].decode(encoding, "replace")) from error
        text = "".join(_line_by_line(data.removeprefix(codecs.BOM_UTF8)))
    # Old Windows programs end a file with Ctrl-Z.
    text = _LINE_END.sub("\n", text).rstrip("\x1a")
    if control := _CONTROL.search(text):
        raise UnreadableInput(
            "This is not a text file: it holds control characters.",
            text.count("\n", 0, control.start()) + 1,
        )
    return text


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """Every line with its number, counted as an editor counts them."""
    lines = list(enumerate(_LINE_END.sub("\n", text).split("\n"), start=1))
    for number, line in lines:
        if len(line) > MAX_LINE_LENGTH:
            raise UnreadableInput(f"The line is over {MAX_LINE_LENGTH:,} characters long.", number)
    return lines


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:2000]
    if head.count(0) > len(head) // 4:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return "utf-8"


def _line_by_line(data: bytes) -> Iterator[str]:
    """A line that an old editor added to UTF-8 must not spoil the accents of all the others."""
    for line in _LINE.finditer(data):
        try:
            yield line[0].decode()
        except UnicodeDecodeError:
            try:
                yield line[0].decode("cp1252")
            except UnicodeDecodeError as error:
                raise _unknown_encoding(data[: line.start()].decode("latin-1")) from error


def _unknown_encoding(before: str) -> UnreadableInput:
    return UnreadableInput(
        "This is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8 and try again.",
        _LINE_END.sub("\n", before).count("\n") + 1,
    )
