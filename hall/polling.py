"""Polling: a live page sends the version that it shows, and gets 204 if nothing has changed."""

from collections.abc import Callable
from typing import TypeVar

from django.db import connection
from django.http import HttpRequest, HttpResponse

V = TypeVar("V", bound=Callable[..., HttpResponse])


def not_modified(request: HttpRequest, version: object) -> HttpResponse | None:
    """Return a 204 response if the page already shows this version, and otherwise None.

    Call it before anything reads the session or the user, so that such a poll costs one query.
    """
    return HttpResponse(status=204) if request.GET.get("v") == str(version) else None


def public_version(version_of: Callable[..., object]) -> Callable[[V], V]:
    """Mark a view that a whole room polls, and whose version is not secret.

    The server then calls `version_of` with the route's arguments, and answers an unchanged poll
    before any middleware runs. See `server/polls.py`.
    """

    def mark(view: V) -> V:
        vars(view)["version_of"] = version_of
        return view

    return mark


def select_numbers(sql: str, *ids: int) -> tuple[int, ...] | None:
    """Run a poll's query and return its first row. Building it in the ORM would be slower."""
    if max(ids) >= 2**63:  # No id is that large, and SQLite would not compare with it.
        return None
    with connection.cursor() as cursor:
        cursor.execute(sql, ids)
        row: tuple[int, ...] | None = cursor.fetchone()
    return row
