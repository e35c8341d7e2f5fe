"""The errors with which a service refuses a change.

A service raises Django's `PermissionDenied` for the wrong person, Django's `ValidationError` for
bad input or a change that the rules forbid, or one of these. `hall.refusals` turns each into a
response.
"""

from datetime import timedelta

from django.core.exceptions import ValidationError


class Conflict(ValidationError):
    """Someone else changed the same thing first."""


class RateLimited(Exception):
    """A limit has been reached, and the same request may be sent again after `retry_after`.

    It is not a `ValidationError`, so that no handler of bad input can mistake it for that.
    """

    def __init__(self, message: str, retry_after: timedelta) -> None:
        super().__init__(message)
        self.retry_after = retry_after
