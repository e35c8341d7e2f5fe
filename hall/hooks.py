"""Hooks let a lower app call a higher one without importing it."""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    """A list of listeners. The lower app declares it, and higher apps register at start-up.

    Unlike a signal it is typed. Listeners run in the caller's transaction, so a failure in one
    undoes the whole change.
    """

    def __init__(self) -> None:
        self._listeners: list[Callable[P, R]] = []

    def register(self, listener: Callable[P, R]) -> Callable[P, R]:
        if listener not in self._listeners:
            self._listeners.append(listener)
        return listener

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [listener(*args, **kwargs) for listener in self._listeners]
