"""Ratings are computed from results, and only `ratings.services` writes them.

The foreign keys have no database constraint, so a long recomputation never blocks deleting a match
or merging two players. The rows left behind tell the next run what to undo.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import Player
from hall import steady
from matches.models import Match
from matches.scores import Score
from ratings import elo


def resting_before() -> datetime:
    """Whoever last played before this keeps their rating, and has no place on the ladder."""
    return timezone.now() - timedelta(days=settings.RESTING_DAYS)


class MatchOutcome(models.TextChoices):
    WON = "won"
    LOST = "lost"
    DREW = "drew"

    @classmethod
    def of(cls, score: Score, side: int) -> "MatchOutcome":
        if side not in (leaders := score.leaders):
            return cls.LOST
        return cls.WON if len(leaders) == 1 else cls.DREW


class Rating(models.Model):
    """A player's current rating and record on one ladder."""

    game = models.CharField(max_length=20)
    ladder = models.CharField(max_length=20)
    player = models.ForeignKey(Player, models.DO_NOTHING, db_constraint=False, related_name="+")
    value = models.FloatField(default=elo.START)
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    drew = models.PositiveIntegerField(default=0)
    #: When the player's last match on this ladder finished.
    played_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["game", "ladder", "value", "player"], name="ladder_order")]
        constraints = [
            models.UniqueConstraint(fields=["game", "ladder", "player"], name="one_rating_a_ladder")
        ]

    def __str__(self) -> str:
        return f"{self.value:.0f}"

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drew

    @property
    def is_resting(self) -> bool:
        return self.played_at < resting_before()

    def add_to_record(self, verdict: str, matches: int) -> None:
        setattr(self, verdict, getattr(self, verdict) + matches)


class RatingChange(models.Model):
    """How one match changed one player's rating."""

    game = models.CharField(max_length=20)
    ladder = models.CharField(max_length=20)
    match = models.ForeignKey(
        Match, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    finished_at = models.DateTimeField()
    player = models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    side = models.PositiveSmallIntegerField()
    #: The number of games that the player's side won.
    wins = models.PositiveSmallIntegerField()
    verdict = models.CharField(max_length=4, choices=MatchOutcome)
    before = models.FloatField()
    after = models.FloatField()

    class Meta:
        indexes = [
            models.Index(fields=["game", "ladder", "finished_at"]),
            models.Index(
                fields=["player", "game", "ladder", "finished_at"], name="players_history"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "player", "ladder"], name="rated_once")
        ]

    def __str__(self) -> str:
        return f"{self.before:.0f} → {self.after:.0f}"

    @property
    def amount(self) -> float:
        return self.after - self.before


class PendingRating(models.Model):
    """A match or player whose ratings need recomputing. With neither set, all ratings do."""

    match_id = models.BigIntegerField(null=True)
    player_id = models.BigIntegerField(null=True)
    since = models.DateTimeField(default=steady.now)

    def __str__(self) -> str:
        return f"Pending since {self.since}"
