"""Makes one request, within a time limit. It follows no redirect, and reads no answer's body."""

import socket
import ssl
import time
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPException, responses
from threading import Event, Timer
from urllib.parse import unquote

from django.utils.http import parse_http_date_safe
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import (
    HTTPError,
    LocationParseError,
    NameResolutionError,
    NewConnectionError,
)
from urllib3.util import Url, make_headers, parse_url

from feed.sending.messages import Request

#: The seconds for connecting, and again for all the rest of a request.
TIMEOUT_SECONDS = 15.0


class NotDelivered(Exception):
    """Its message is in the hall's own words, and holds nothing that the receiver sent."""

    def __init__(self, problem: str, status: int = 0, retry_after: float | None = None) -> None:
        super().__init__(problem)
        self.status, self.retry_after = status, retry_after


def post(request: Request) -> None:
    url, too_late = parse_url(request.url), Event()
    headers = {"Content-Type": "application/json", "User-Agent": "Mythhall", **request.headers}
    headers |= make_headers(basic_auth=url.auth and unquote(url.auth), basic_auth_encoding="utf-8")
    try:
        with closing(_connection(url)) as connection:
            connection.connect()
            # A socket's timeout begins again with each byte, so a slow drip would never end.
            timer = Timer(TIMEOUT_SECONDS, _hang_up, [connection.sock, too_late])
            timer.daemon = True
            timer.start()
            try:
                connection.request(
                    "POST", url.request_uri, request.body, headers, preload_content=False
                )
                answer = connection.getresponse()
                answer.close()
            finally:
                timer.cancel()
    except (OSError, HTTPError, HTTPException, ValueError) as error:
        raise NotDelivered(_describe(TimeoutError() if too_late.is_set() else error)) from error
    if not 200 <= (status := answer.status) < 300:
        named = f"{status} {responses.get(status, '')}".strip()
        advice = " The hall follows no redirect." if 300 <= status < 400 else ""
        wait = _seconds(answer.headers.get("Retry-After", ""))
        raise NotDelivered(f"It answered {named}.{advice}", status, wait)


def _connection(url: Url) -> HTTPConnection:
    host = (url.host or "").strip("[]")
    if url.scheme == "https":
        return HTTPSConnection(host, url.port or 443, timeout=TIMEOUT_SECONDS, ssl_context=_tls())
    return HTTPConnection(host, url.port or 80, timeout=TIMEOUT_SECONDS)


@cache
def _tls() -> ssl.SSLContext:
    """Loading the certificates takes longer than a request."""
    return ssl.create_default_context()


def _hang_up(connected: socket.socket, too_late: Event) -> None:
    too_late.set()
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _describe(error: Exception) -> str:
    if isinstance(error, NameResolutionError | LocationParseError):
        return "Its name was not found. The hall may be offline, or the address mistyped."
    if isinstance(error, ssl.SSLError):
        return "It has no HTTPS with a certificate that this computer trusts."
    if isinstance(error, NewConnectionError):
        return "Nothing takes a connection at its address."
    if isinstance(error, TimeoutError) or isinstance(error.__cause__, TimeoutError):
        return f"It did not answer within {TIMEOUT_SECONDS:g} seconds."
    return "It hung up, or its answer was not HTTP."


def _seconds(retry_after: str) -> float | None:
    if retry_after.replace(".", "", 1).isdecimal():
        return float(retry_after)
    moment = parse_http_date_safe(retry_after)
    return None if moment is None else max(0.0, moment - time.time())
