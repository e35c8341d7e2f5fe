"""Addresses for the rows of a long list, where `reverse` would take longer than the rest."""

from functools import cache

from django.urls import reverse

_STAND_IN = 10**15


def path_to(route: str, *ids: int) -> str:
    """Return what `reverse` does, for a route whose arguments are all ids."""
    return _pattern(route, len(ids)).format(*ids)


@cache
def _pattern(route: str, count: int) -> str:
    path = reverse(route, args=range(_STAND_IN, _STAND_IN + count))
    for position in range(count):
        path = path.replace(str(_STAND_IN + position), f"{{{position}}}")
    return path
