from dataclasses import dataclass, replace
from functools import partial


@dataclass(frozen=True)
class Row:
    """One request, and who may make it. Everyone else must be refused.

    The path and the body name the world's things in braces, and `{me}` is the caller's name. The
    body is valid, so that a refusal can only be about who is asking.
    """

    method: str
    path: str
    who: set[str]
    body: dict | None = None
    #: Whether an allowed call changes the hall. By default, all but a GET does.
    changes: bool | None = None
    #: A status that also counts as a refusal here.
    refusal: int | None = None
    #: The body of a page that takes JSON.
    json: bool = False

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def is_api(self):
        return self.path.startswith("/api/")


GET, POST, PUT, PATCH, DELETE = (partial(Row, m) for m in ("GET", "POST", "PUT", "PATCH", "DELETE"))


def form(path, who, body, **more):
    """A page with a form, and the sending of it."""
    return [GET(path, who), POST(path, who, body, **more)]


def read(who, *paths):
    return [GET(path, who) for path in paths]


def under(prefix, *rows):
    flat = [row for each in rows for row in (each if isinstance(each, list) else [each])]
    return [replace(row, path=prefix + row.path) for row in flat]
