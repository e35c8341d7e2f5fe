"""Answers unchanged polls before Django sees them.

Such an answer has no body and sets no cookie, so Django's middleware has nothing to add. Any
unusual request goes on to Django, where the view makes the same check.
"""

import re
from collections.abc import Callable
from contextvars import Context
from time import monotonic
from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error, connection

from hall.polling import version_reader

T = TypeVar("T")

_VERSION = re.compile(r"(?:^|&)v=([\w.-]+)$")
#: After the database fails, polls go to Django for this long, which says what is wrong.
_REST_SECONDS = 10


def is_poll(path: str, query: str) -> bool:
    return bool(_VERSION.search(query) and version_reader(path))


class LoopDatabase:
    """Reads versions in the event loop itself: their one query costs less than a thread would."""

    def __init__(self) -> None:
        # In an event loop Django keeps a connection for each context, and each request has its own.
        self._context, self._resting_until = Context(), 0.0

    def read(self, query: Callable[[], T]) -> T | None:
        """Return the query's answer, or None if it has none or the database has just failed."""
        return None if monotonic() < self._resting_until else self._context.run(self._try, query)

    def _try(self, query: Callable[[], T]) -> T | None:
        try:
            return query()
        except ObjectDoesNotExist:
            return None
        except Error:
            self._resting_until = monotonic() + _REST_SECONDS
            connection.close_if_unusable_or_obsolete()
            return None


def is_up_to_date(path: str, query: str, database: LoopDatabase) -> bool:
    shown = _VERSION.search(query)
    if not shown or not (read_version := version_reader(path)):
        return False
    return (version := database.read(read_version)) is not None and str(version) == shown[1]
