"""An HTTP client that is cheap enough for hundreds of phones to leave the server its processor."""

import asyncio
import re
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import urlencode

TIMEOUT_SECONDS = 90
#: A request raises one of these when its answer never comes.
NO_ANSWER = (OSError, asyncio.IncompleteReadError)
_CSRF = "a" * 32
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_PUSHED = re.compile(rb"data: (\d+)\n")


class Reply(NamedTuple):
    status: int
    body: bytes


class Pushed(asyncio.Protocol):
    """A page's stream, read as static/js/pushed.js reads it."""

    SILENT_SECONDS = 6

    def __init__(self, shown: Callable[[], int]) -> None:
        self.shown, self.version, self.heard_at, self.news = shown, None, 0.0, asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.close = transport.close

    def data_received(self, data: bytes) -> None:
        if versions := _PUSHED.findall(data):
            self.version, self.heard_at = int(versions[-1]), time.monotonic()
            if self.version > self.shown():
                self.news.set()

    @property
    def is_current(self) -> bool:
        is_silent = time.monotonic() - self.heard_at > self.SILENT_SECONDS
        return self.version == self.shown() and not is_silent

    async def wait(self, tick: float, is_writing: Callable[[], bool]) -> float | None:
        """Wait for news or the page's next tick. Return when a poll was due, if one is."""
        timer = asyncio.get_running_loop().call_at(tick, self.news.set)
        await self.news.wait()
        timer.cancel()
        self.news.clear()
        if time.monotonic() >= tick - 0.002:
            return None if self.is_current else tick
        return None if self.is_current or is_writing() else self.heard_at


class Phone:
    """A browser that reuses its connections, and opens another when all of them are busy."""

    def __init__(self, port: int, session: str = "") -> None:
        self.port = port
        self.headers = (
            f"Host: 127.0.0.1:{port}\r\nAccept: application/json\r\nX-CSRFToken: {_CSRF}\r\n"
            f"Cookie: csrftoken={_CSRF}; sessionid={session}\r\n"
        )
        self.idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def request(
        self, path: str, form: Mapping[str, object] | None = None, redraw: str = ""
    ) -> Reply:
        if form is None:
            message = f"GET {path} HTTP/1.1\r\n{self.headers}\r\n"
        else:
            body = urlencode(form)
            message = (
                f"POST {path} HTTP/1.1\r\n{self.headers}Content-Length: {len(body)}\r\n"
                f"Redraw: {redraw}\r\n"
                f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
            )
        while self.idle and self.idle[-1][0].at_eof():
            self.idle.pop()[1].close()
        reader, writer = (
            self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                writer.write(message.encode())
                head = await reader.readuntil(b"\r\n\r\n")
                length = _LENGTH.search(head)
                content = await reader.readexactly(int(length[1])) if length else b""
        except BaseException:
            writer.close()
            raise
        self.idle.append((reader, writer))
        return Reply(int(head[9:12]), content)

    async def listen(self, path: str, shown: Callable[[], int]) -> Pushed:
        connect = asyncio.get_running_loop().create_connection
        transport, pushed = await connect(lambda: Pushed(shown), "127.0.0.1", self.port)
        transport.write(f"GET {path}?stream HTTP/1.1\r\n{self.headers}\r\n".encode())
        return pushed

    def close(self) -> None:
        while self.idle:
            self.idle.pop()[1].close()
