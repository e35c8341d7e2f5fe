from typing import TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


class WithPlayerManager(models.Manager[M]):
    """Always joins the player, for rows that are never shown without the player's name.

    A prefetch would fail on SQLite beyond a thousand rows, because Django writes an OR for each.
    """

    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().select_related("player")
