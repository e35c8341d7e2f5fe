"""Stands between the phones and Django, so that no thread ever waits for a phone.

Under WSGI Granian reads a request's body in the thread that answers it, and has no time limit for
that. So it runs this RSGI application instead. The event loop receives the whole request, a thread
calls the WSGI application, and Granian sends the whole answer.
"""

import asyncio
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader, BytesIO
from tempfile import SpooledTemporaryFile
from threading import Event
from types import FrameType
from typing import IO, Any
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope

from hall.middleware import size_limit
from hall.polling import REDRAW_HEADER, STREAM_QUERY, pushed_page
from server.polls import LoopDatabase, is_poll, is_up_to_date
from server.streams import Streams

#: A phone that sends nothing for this long, in the middle of a request, has gone.
SILENT_SECONDS = 20
#: While live writes are queuing a redraw waits, up to this long, so that polls slow down first.
GIVE_WAY_SECONDS = 0.5
#: Enough that a few slow requests, such as imports, hold up no others.
_THREADS = 4
#: A long list holds up no seat. More threads would only share the GIL.
_REDRAWS = 2
#: The most that use the database at once: those, a live write and the check of a poll.
CONNECTIONS = _THREADS + _REDRAWS + 2
_BODY_IN_MEMORY = 2**20


@dataclass
class _Answer:
    status: int
    headers: list[tuple[str, str]]
    body: bytes = b""
    #: The path of a file to send as the body.
    file: str = ""


class Gateway:
    def __init__(self, application: WSGIApplication) -> None:
        self.application, self.database = application, LoopDatabase()
        self.streams = Streams(self.database)
        self.redraws = ThreadPoolExecutor(_REDRAWS, "redraws")
        self.live_writes = ThreadPoolExecutor(1, "writes")
        self.others = ThreadPoolExecutor(_THREADS, "web")
        self.writes_due, self.no_write_waits = 0, Event()
        self.no_write_waits.set()

    def __rsgi_init__(self, loop: asyncio.AbstractEventLoop) -> None:
        """Granian has set its own handlers by now, and tells an application nothing of a stop."""
        handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: int, frame: FrameType | None) -> None:
            self.streams.close()
            if callable(granians := handlers[signal.Signals(number)]):
                granians(number, frame)

        for each in handlers:
            signal.signal(each, stop)

    async def __rsgi__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        if scope.method == "GET" and await self._answer_in_the_loop(scope, protocol):
            return
        environ = _environ(scope)
        if _has_body_to_read(environ):
            with SpooledTemporaryFile(_BODY_IN_MEMORY) as body:
                answer = await _receive(protocol, environ, body) or await self._answer(environ)
        else:
            answer = await self._answer(environ)
        with suppress(ProtocolClosed):
            if answer.file:
                protocol.response_file(answer.status, answer.headers, answer.file)
            else:
                protocol.response_bytes(answer.status, answer.headers, answer.body)

    async def _answer_in_the_loop(self, scope: Scope, protocol: HTTPProtocol) -> bool:
        """Answer a request for a stream, or an unchanged poll, and return whether it was one."""
        path, query = scope.path, scope.query_string
        if query == STREAM_QUERY and self.streams.has_room and (page := pushed_page(path)):
            await self.streams.send(protocol, *page)
        elif is_up_to_date(path, query, self.database):
            with suppress(ProtocolClosed):
                protocol.response_empty(204, [("Cache-Control", "no-store")])
        else:
            return False
        return True

    async def _answer(self, environ: WSGIEnvironment) -> _Answer:
        run, method = asyncio.get_running_loop().run_in_executor, environ["REQUEST_METHOD"]
        if method == "GET" and is_poll(environ["PATH_INFO"], environ["QUERY_STRING"]):
            return await run(self.redraws, self._call_after_writes, environ)
        if method != "POST" or not environ.get(REDRAW_HEADER):
            return await run(self.others, self._call, environ)
        self._count_writes(+1)
        try:
            return await run(self.live_writes, self._call, environ)
        finally:
            self._count_writes(-1)

    def _count_writes(self, change: int) -> None:
        self.writes_due += change
        if self.writes_due > 1:
            self.no_write_waits.clear()
        else:
            self.no_write_waits.set()

    def _call_after_writes(self, environ: WSGIEnvironment) -> _Answer:
        self.no_write_waits.wait(GIVE_WAY_SECONDS)
        return self._call(environ)

    def _call(self, environ: WSGIEnvironment) -> _Answer:
        answer = _Answer(500, [])

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
            answer.status, answer.headers = int(status[:3]), headers

        chunks = self.application(environ, start_response)
        try:
            file = chunks.filelike if isinstance(chunks, FileWrapper) else None
            if isinstance(file, BufferedReader) and answer.status == 200:
                answer.file = os.fspath(file.name)
            else:
                answer.body = b"".join(chunks)
        finally:
            if close := getattr(chunks, "close", None):
                close()
        return answer


def _has_body_to_read(environ: WSGIEnvironment) -> bool:
    """Django reads no body that has no length, and refuses one that is too large unread."""
    content_type = environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    return 0 < int(environ.get("CONTENT_LENGTH", 0)) <= size_limit(content_type)


async def _receive(
    protocol: HTTPProtocol, environ: WSGIEnvironment, body: IO[bytes]
) -> _Answer | None:
    """Put the request's body in `environ`, or return the answer to one that did not arrive."""
    chunks = aiter(protocol)
    try:
        while body.tell() < int(environ["CONTENT_LENGTH"]):
            async with asyncio.timeout(SILENT_SECONDS):
                body.write(await anext(chunks))
        body.seek(0)
    except TimeoutError:
        return _refusal(408, "The request stopped half-way, and nothing was saved.")
    except (ProtocolClosed, StopAsyncIteration):
        return _refusal(400, "The request was cut short, and nothing was saved.")
    except OSError as error:
        return _refusal(503, f"The hall has no room for this upload: {error.strerror}.")
    environ["wsgi.input"] = body
    return None


def _refusal(status: int, message: str) -> _Answer:
    headers = [("Content-Type", "text/plain"), ("Connection", "close")]
    return _Answer(status, headers, message.encode())


def _environ(scope: Scope) -> WSGIEnvironment:
    host, _, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": FileWrapper,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope.headers.items():
        # X_Forwarded_For would pass for the proxy's own X-Forwarded-For.
        if "_" not in name:
            key = name.upper().replace("-", "_")
            key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
            environ[key] = f"{environ[key]},{value}" if key in environ else value
    return environ
