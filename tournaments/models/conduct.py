from django.db import models
from django.utils import timezone

from accounts.models import Player
from tournaments.models.entries import Entry
from tournaments.models.rounds import Pairing


class Penalty(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning"
        GAME_LOSS = "game_loss", "Game loss"
        MATCH_LOSS = "match_loss", "Match loss"
        DISQUALIFICATION = "disqualification"
        BAN = "ban", "Disqualification and ban"

    LOSSES = (Kind.GAME_LOSS, Kind.MATCH_LOSS)

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    kind = models.CharField(max_length=20, choices=Kind)
    reason = models.CharField(max_length=200)
    #: The table where a loss was applied. If null, it applies at the entry's next table.
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, related_name="penalties")
    given_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("id",)
        verbose_name_plural = "penalties"

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.reason}"


class JudgeCall(models.Model):
    """A table's request for a judge."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="calls")
    called_at = models.DateTimeField(default=timezone.now)
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("id",)
        constraints = [
            models.UniqueConstraint(
                "pairing", condition=models.Q(answered_at=None), name="one_open_call_a_table"
            )
        ]

    def __str__(self) -> str:
        return f"Call from {self.pairing}"
