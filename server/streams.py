"""Pushes a live page's version to its phone as a server-sent event, so that it need not poll.

A stream carries nothing but that number, which is public. The page fetches itself as it always
does. Each process reads the versions of all its streams together, a few times a second.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic

from granian.rsgi import HTTPProtocol, ProtocolClosed

from hall.polling import PageIds, VersionsOf
from server.polls import LoopDatabase

READ_SECONDS = 0.2
#: The version is sent this often even if it is the same. See `SILENT_MS` in static/js/pushed.js.
REPEAT_SECONDS = 4
#: Any more phones poll, so that streams never take all of a process's connections.
MOST_STREAMS = 1500
_HEADERS = [
    ("Content-Type", "text/event-stream"),
    ("Cache-Control", "no-store"),
    ("X-Accel-Buffering", "no"),  # or nginx would keep the events until its buffer is full
]


@dataclass(eq=False)
class _Stream:
    versions_of: VersionsOf
    ids: PageIds
    #: None ends the stream, and the page goes back to polling.
    version: object = None
    repeat_at: float = 0
    is_due: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, version: object, now: float) -> None:
        if version != self.version or now >= self.repeat_at:
            self.version, self.repeat_at = version, now + REPEAT_SECONDS
            self.is_due.set()


class Streams:
    def __init__(self, database: LoopDatabase) -> None:
        self._database, self._closing = database, False
        self._open: set[_Stream] = set()
        self._reading: asyncio.Task[None] | None = None

    @property
    def has_room(self) -> bool:
        return len(self._open) < MOST_STREAMS and not self._closing

    def close(self) -> None:
        """End every stream. The server waits for them before it stops."""
        self._closing = True

    async def send(self, protocol: HTTPProtocol, versions_of: VersionsOf, ids: PageIds) -> None:
        """Send the page's version until the phone has gone, or the version cannot be read."""
        self._open.add(stream := _Stream(versions_of, ids))
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(self._keep_reading())
        try:
            with suppress(ProtocolClosed):
                transport = protocol.response_stream(200, _HEADERS)
                while await stream.is_due.wait() and stream.version is not None:
                    stream.is_due.clear()
                    await transport.send_str(f"data: {stream.version}\n\n")
        finally:
            self._open.remove(stream)

    async def _keep_reading(self) -> None:
        while self._open:
            by_kind: dict[VersionsOf, list[_Stream]] = defaultdict(list)
            for stream in self._open:
                by_kind[stream.versions_of].append(stream)
            for versions_of, streams in by_kind.items():
                self._read(versions_of, streams)
            await asyncio.sleep(READ_SECONDS)

    def _read(self, versions_of: VersionsOf, streams: list[_Stream]) -> None:
        pages, now = [stream.ids for stream in streams], monotonic()
        versions = None if self._closing else self._database.read(lambda: versions_of(pages))
        for stream, version in zip(streams, versions or [None] * len(streams), strict=True):
            stream.tell(version, now)
