"""What is the same for everybody is worked out once for each version, by one process for all."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TypeVar, cast

from django.conf import settings
from django.core.cache import cache

from files.locks import LockHeld, file_lock

T = TypeVar("T")

#: After this long, a request stops waiting for whatever another is working out.
_WAIT_SECONDS = 5


def shared(key: tuple[object, ...], versions: range, work_out: Callable[[], T]) -> T:
    """Return what was stored under the key for one of `versions`, or work it out for the last.

    `work_out` must not look at who is asking, nor call `shared`. Never call this inside a
    transaction that changes the version, which may yet be rolled back.
    """
    name = ":".join(map(str, key)).replace(" ", "-")
    version, value = cache.get(name, (-1, None))
    if version in versions:
        return cast(T, value)
    with ExitStack() as stack:
        with suppress(LockHeld, OSError):
            stack.enter_context(file_lock(settings.DATA_DIR / "sharing.lock", wait=_WAIT_SECONDS))
        version, value = cache.get(name, (-1, None))
        if version not in versions:
            value = work_out()
            with suppress(OSError):  # A full disk must not stop the pages.
                cache.set(name, (versions[-1], value))
    return cast(T, value)


def forget_what_is_shared() -> None:
    cache.clear()
