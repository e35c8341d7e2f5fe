"""Live pages ask again with the version that they show, and get 204 while it stands."""

from collections.abc import Callable
from typing import TypeVar

from django.db import connection
from django.http import HttpRequest, HttpResponse

V = TypeVar("V", bound=Callable[..., HttpResponse])


def not_modified(request: HttpRequest, version: object) -> HttpResponse | None:
    """The answer to a poll that is up to date.

    Call it before anything touches the session or the user, so that such a poll costs one query.
    """
    return HttpResponse(status=204) if request.GET.get("v") == str(version) else None


def public_version(version_of: Callable[..., object]) -> Callable[[V], V]:
    """Marks a view that a whole room polls, and whose version is no secret.

    The server then calls `version_of` with the route's arguments, and answers a poll that is up to
    date before any middleware runs: see `server/polls.py`.
    """

    def mark(view: V) -> V:
        vars(view)["version_of"] = version_of
        return view

    return mark


def select_numbers(sql: str, *ids: int) -> tuple[int, ...] | None:
    """The first row, if any. The ORM would take longer to build a poll's query than it runs."""
    if max(ids) >= 2**63:  # No id is that large, and SQLite would not compare with it.
        return None
    with connection.cursor() as cursor:
        cursor.execute(sql, ids)
        row: tuple[int, ...] | None = cursor.fetchone()
    return row
