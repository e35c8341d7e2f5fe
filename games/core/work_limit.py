"""A limit on the work that card text can cause, since anybody may write a card.

Work is counted in cards looked at, so the same input reaches the limit on any machine.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(slots=True)
class _Budget:
    left: int


class _LimitReached(Exception):
    """The work limit was reached. This is no MoveRefusal, so handlers of those let it pass."""


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)


def spend_work(amount: int) -> None:
    if budget := _budget.get():
        budget.left -= amount
        if budget.left < 0:
            raise _LimitReached


@contextmanager
def limit_work(amount: int, error: Callable[[], Exception]) -> Iterator[None]:
    """Raise `error()` if the block does too much work. When limits nest, the outer one applies."""
    if _budget.get():
        yield
        return
    token = _budget.set(_Budget(amount))
    try:
        yield
    except _LimitReached:
        raise error() from None
    finally:
        _budget.reset(token)
