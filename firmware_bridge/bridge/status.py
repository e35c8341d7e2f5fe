"""The bridge's status line."""

import shutil
from typing import Protocol


class Stream(Protocol):
    def write(self, text: str, /) -> object: ...
    def flush(self) -> object: ...
    def isatty(self) -> bool: ...


class StatusLine:
    """On a terminal, one line that is rewritten. In a file, a line whenever the state changes."""

    def __init__(self, stream: Stream) -> None:
        self._stream, self._live = stream, stream.isatty()
        self._state = self._shown = ""

    def show(self, state: str, figures: str) -> None:
        if state != self._state:
            self.say(state)
            self._state = state
        line = figures[: shutil.get_terminal_size().columns - 1]
        if self._live and line != self._shown:
            self._write(f"\r{line:<{len(self._shown)}}")
            self._shown = line

    def say(self, text: str) -> None:
        self.clear()
        self._write(f"{text}\n")

    def clear(self) -> None:
        if self._shown:
            self._write(f"\r{'':<{len(self._shown)}}\r")
            self._shown = ""

    def _write(self, text: str) -> None:
        self._stream.write(text)
        self._stream.flush()
