from typing import TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)


class WithPlayerManager(models.Manager[M]):
    """For rows that are never shown without their player's name.

    A join also spares a prefetch, which Django writes with an OR for each row, and SQLite refuses
    beyond a thousand.
    """

    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().select_related("player")
