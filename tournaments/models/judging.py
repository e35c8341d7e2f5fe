"""What the judges keep: calls, infractions, penalties and deck checks."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models import Player
from hall import steady
from tournaments.models.entries import Entry
from tournaments.models.rounds import Pairing

MAX_INFRACTION_NAME = 60


class Penalty(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning"
        GAME_LOSS = "game_loss", "Game loss"
        MATCH_LOSS = "match_loss", "Match loss"
        DISQUALIFICATION = "disqualification"
        BAN = "ban", "Disqualification and ban"

    LOSSES = (Kind.GAME_LOSS, Kind.MATCH_LOSS)
    EXPULSIONS = (Kind.DISQUALIFICATION, Kind.BAN)

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    kind = models.CharField(max_length=20, choices=Kind)
    infraction = models.ForeignKey("Infraction", models.PROTECT, null=True, related_name="+")
    #: The infraction's name when the penalty was given. An import may know only this.
    infraction_name = models.CharField(max_length=MAX_INFRACTION_NAME, blank=True)
    reason = models.CharField(max_length=200, blank=True)
    #: The table where a loss was applied. If null, it applies at the entry's next table.
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, related_name="penalties")
    given_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    given_at = models.DateTimeField(default=timezone.now)
    #: The number of the round that was being played, if that is known.
    given_in = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ("id",)
        verbose_name_plural = "penalties"

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.grounds}"

    @property
    def grounds(self) -> str:
        return ". ".join(filter(None, (self.infraction_name, self.reason)))


#: The penalties that can be suggested, the mildest first. A ban never is.
SEVERITIES = [(kind.value, kind.label) for kind in Penalty.Kind if kind != Penalty.Kind.BAN]


class Infraction(models.Model):
    """Something that a penalty is given for, on the hall's one list. It is never deleted."""

    name = models.CharField(max_length=MAX_INFRACTION_NAME, unique=True)
    usual_penalty = models.CharField(
        max_length=20, choices=SEVERITIES, default=Penalty.Kind.WARNING
    )
    retired = models.BooleanField(default=False, help_text="Judges are no longer offered it.")

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.name


class JudgeCall(models.Model):
    """A table's request for a judge. It waits, may be claimed, and is answered."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="calls")
    called_at = models.DateTimeField(default=steady.now)
    claimed_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    #: When it ended: it was answered or withdrawn, or its round or its event was over.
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

    @property
    def age(self) -> timedelta:
        return max(steady.now() - self.called_at, timedelta())


class DeckCheck(models.Model):
    """A judge's comparison of one entry's cards with its lists. A table has one for each entry."""

    class Outcome(models.TextChoices):
        PASSED = "passed", "Matches the list"
        FAILED = "failed", "Problem found"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="deck_checks")
    #: These are numbers, so that the record outlasts a round that is taken back.
    round = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    #: Whoever recorded its outcome, and until then whoever began it.
    judge = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    begun_at = models.DateTimeField(default=timezone.now)
    #: It is blank while the check is under way.
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    note = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ("id",)
        constraints = [models.UniqueConstraint("entry", "round", name="one_deck_check_a_round")]

    def __str__(self) -> str:
        return f"Round {self.round}: {self.get_outcome_display() or 'Under way'}"
