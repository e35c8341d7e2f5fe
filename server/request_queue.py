"""WSGI middleware that answers one request at a time, unless a request is slow.

Threads that run together hand over the GIL at every row that they read, and wait on each other's
SQLite locks. Under load that doubles the work. The threads exist only so that an import or a
password check does not hold up the room.
"""

from collections.abc import Iterable
from threading import Condition
from time import monotonic
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


def queue_requests(application: WSGIApplication, seconds: float = 0.05) -> WSGIApplication:
    """Start each request when the one before it ends, or has run for `seconds`."""
    changed, turn_ends = Condition(), 0.0

    def in_turn(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        nonlocal turn_ends
        with changed:
            while (left := turn_ends - monotonic()) > 0:
                changed.wait(left)
            turn_ends = own = monotonic() + seconds
        try:
            return application(environ, start_response)
        finally:
            with changed:
                if turn_ends == own:
                    turn_ends = 0.0
                    changed.notify()

    return in_turn
