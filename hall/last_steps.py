"""Keeps a step for the end of a transaction, so that its lock is the last taken and soon let go."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import itemgetter

from django.db import transaction

Step = Callable[[], None]
_kept: ContextVar[list[tuple[int, Step]] | None] = ContextVar("last_steps", default=None)


@contextmanager
def atomic_with_last_steps() -> Iterator[None]:
    """Do as `transaction.atomic`. The outermost of these blocks ends with the steps that were kept.

    A step is taken even if an inner block that asked for it has been rolled back.
    """
    if _kept.get() is not None:
        with transaction.atomic():
            yield
        return
    steps: list[tuple[int, Step]] = []
    with transaction.atomic():
        token = _kept.set(steps)
        try:
            yield
        finally:
            _kept.reset(token)
        if not transaction.get_rollback():
            for _, step in sorted(steps, key=itemgetter(0)):
                step()


def do_last(step: Step, *, order: int) -> None:
    """Keep the step for the end of `atomic_with_last_steps`. Outside one, take it now."""
    if (steps := _kept.get()) is None:
        step()
    else:
        steps.append((order, step))
