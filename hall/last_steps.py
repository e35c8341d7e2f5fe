"""Keeps a step for the end of a transaction, so that its lock is the last taken and soon let go."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import itemgetter

from django.db import transaction

Step = Callable[[], object]
Steps = dict[Hashable, tuple[int, Step]]
_kept: ContextVar[Steps | None] = ContextVar("last_steps", default=None)


@contextmanager
def atomic_with_last_steps() -> Iterator[None]:
    """Do as `transaction.atomic`. The outermost of these blocks ends with the steps that were kept.

    A step is taken even if an inner block that asked for it has been rolled back. The steps that a
    last step keeps are taken after all the others.
    """
    if _kept.get() is not None:
        with transaction.atomic():
            yield
        return
    steps: Steps = {}
    with transaction.atomic():
        token = _kept.set(steps)
        try:
            yield
            while steps and not transaction.get_rollback():
                due = sorted(steps.values(), key=itemgetter(0))
                steps.clear()
                for _, step in due:
                    step()
        finally:
            _kept.reset(token)


def do_last(step: Step, *, order: int, once: Hashable = None) -> None:
    """Keep the step for the end of `atomic_with_last_steps`. Outside one, take it now.

    Of the steps that are kept under the same key `once`, only one is taken.
    """
    if (steps := _kept.get()) is None:
        step()
    else:
        steps[once or object()] = (order, step)
