"""A limit on the work that cards' texts can demand, since anybody may write a card.

Work is counted in cards looked at, so the same input meets the limit on any machine.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(slots=True)
class _Budget:
    left: int


class _Spent(Exception):
    """It is no Refusal, so that nothing on the way takes it for one."""


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)


def spend_work(amount: int) -> None:
    if budget := _budget.get():
        budget.left -= amount
        if budget.left < 0:
            raise _Spent


@contextmanager
def limit_work(amount: int, error: Callable[[], Exception]) -> Iterator[None]:
    """Within another limit, that one holds."""
    if _budget.get():
        yield
        return
    token = _budget.set(_Budget(amount))
    try:
        yield
    except _Spent:
        raise error() from None
    finally:
        _budget.reset(token)
