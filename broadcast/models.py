from datetime import timedelta

from django.db import models

from accounts.models import Player
from hall import steady
from matches.models import Match
from tournaments.models import Event, Pairing
from tournaments.models.events import between
from tournaments.services.arrangements import MAX_TABLE

#: The casters' delay, in minutes. A hand changes slowly, so the usual one is several turns long.
LEAST_DELAY, USUAL_DELAY, MOST_DELAY = 1, 10, 180
LINK_LIFETIME = timedelta(days=3)


class Broadcast(models.Model):
    """The stream of an event. Most events have none."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    camera_table = models.PositiveSmallIntegerField(
        "the camera's table",
        null=True,
        blank=True,
        validators=between(1, MAX_TABLE),
        help_text="A feature match moves there. Leave it blank if the camera goes to the match.",
    )
    #: The overlay has the side that goes first on the right, as the camera happens to see it.
    mirrored = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The stream of {self.event}"


class FeaturePeriod(models.Model):
    """When a table was the feature match, in steady time, for casters who follow it late."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="+")
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    began_at = models.DateTimeField(default=steady.now)
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.pairing}, featured"


class Tally(models.Model):
    """The plain counter of a featured match. Every change to it locks the match."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    #: For each game, a total for each player, or for each team where partners share one.
    totals = models.JSONField()
    #: For each game but the last, the side that won it, or null for a draw.
    winners = models.JSONField(default=list)
    #: How far the match was recorded at the last tap. Once that has gone on, it is shown instead.
    recorded = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"The counter of match {self.match_id}"

    @property
    def game(self) -> int:
        """The number of the game that is being counted."""
        return len(self.totals)


class CasterLink(models.Model):
    """A secret address that shows a dealt match with its hands, as it stood some minutes ago."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    #: Null for a link that follows the feature match.
    pairing = models.ForeignKey(Pairing, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    #: It never changes, so whoever holds the link can never see sooner than they were meant to.
    delay_minutes = models.PositiveSmallIntegerField(
        "delay in minutes", default=USUAL_DELAY, validators=between(LEAST_DELAY, MOST_DELAY)
    )
    #: The link works only while they may read the event's hidden cards. Null for the hall itself.
    made_by = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    #: In steady time.
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"link {self.pk}, to {self.target}"

    @property
    def target(self) -> str:
        if self.pairing is None:
            return "the feature match"
        return f"{self.pairing.round}, {self.pairing}".lower()

    @property
    def delay(self) -> timedelta:
        return timedelta(minutes=self.delay_minutes)
