"""Answers unchanged polls, nine requests in ten, before Django sees them.

Such an answer has no body and sets no cookie, so Django's middleware has nothing to add. Any
unusual request goes on to Django, where the view makes the same check.
"""

import re
from contextvars import Context
from time import monotonic

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error, connection

from hall.polling import version_reader

_VERSION = re.compile(r"(?:^|&)v=([\w.-]+)$")
#: After the database fails, polls go to Django for this long, which says what is wrong.
_REST_SECONDS = 10


def is_poll(path: str, query: str) -> bool:
    return bool(_VERSION.search(query) and version_reader(path))


class PollChecker:
    """Checks polls in the event loop itself: their one query costs less than a thread would."""

    def __init__(self) -> None:
        # In an event loop Django keeps a connection for each context, and each request has its own.
        self._context, self._resting_until = Context(), 0.0

    def is_up_to_date(self, path: str, query: str) -> bool:
        shown = _VERSION.search(query)
        if not shown or monotonic() < self._resting_until:
            return False
        return self._context.run(self._has_version, path, shown[1])

    def _has_version(self, path: str, shown: str) -> bool:
        version = version_reader(path)
        try:
            return version is not None and str(version()) == shown
        except ObjectDoesNotExist:
            return False
        except Error:
            self._resting_until = monotonic() + _REST_SECONDS
            connection.close_if_unusable_or_obsolete()
            return False
