"""Online matches, their clocks, and weekly seasons."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.core.realms import Realm
from games.registry import game_choices, get_game
from matches.models import Match, Seat
from ratings.models import MatchOutcome
from realms.models.ledger import LedgerEntry
from realms.registry import get_realm


class Season(models.Model):
    """One week of a seasonal realm. The row is created with the week's first result."""

    game = models.CharField(max_length=20, choices=game_choices)
    realm = models.CharField(max_length=20)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("-starts_at",)
        constraints = [
            models.UniqueConstraint("game", "realm", "starts_at", name="one_season_a_week")
        ]

    def __str__(self) -> str:
        day = timezone.localdate(self.starts_at)
        return f"Week of {day.day} {day:%B %Y}"

    def get_absolute_url(self) -> str:
        return reverse("realms:season", args=[self.pk])


class Placing(models.Model):
    """A player's place in a season. It is saved when the season closes, and is then final."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="placings")
    place = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    rating = models.FloatField()
    won = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    drew = models.PositiveIntegerField(default=0)
    prize = models.OneToOneField(LedgerEntry, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ("place",)
        constraints = [models.UniqueConstraint("season", "place", name="one_player_a_place")]

    def __str__(self) -> str:
        return f"{self.place}. {self.player}"


class OnlineMatch(models.Model):
    """Marks a match as played in a realm. It and its seats change under the match's lock."""

    class Kind(models.TextChoices):
        QUEUE = "queue"
        INVITATION = "invitation"
        BOT = "bot"

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    realm = models.CharField(max_length=20)
    kind = models.CharField(max_length=10, choices=Kind)
    #: The season in which the match ended.
    season = models.ForeignKey(Season, models.PROTECT, null=True, related_name="bouts")

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def realm_of(self, match: Match) -> Realm:
        return get_realm(get_game(match.game), self.realm)


class OnlineSeat(models.Model):
    """The preset that a seat played in an online match, and its outcome."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    bout = models.ForeignKey(OnlineMatch, models.CASCADE, related_name="parts")
    preset = models.TextField(blank=True)
    #: Blank until a ranked match has a result.
    verdict = models.CharField(max_length=4, choices=MatchOutcome, blank=True)
    #: The Dragon Scales won, or lost if negative.
    scales = models.SmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Seat {self.pk}"


class OnlineRecord(models.Model):
    """A player's outcomes in one realm, added up from their seats."""

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    game = models.CharField(max_length=20)
    realm = models.CharField(max_length=20)
    won = models.PositiveIntegerField()
    lost = models.PositiveIntegerField()
    drew = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint("player", "game", "realm", name="one_record_a_realm")
        ]

    def __str__(self) -> str:
        return f"{self.won}–{self.lost}–{self.drew}"


class MatchClock(models.Model):
    """A dealt match's next deadline and pending bot move. It changes under the match's lock."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="clock")
    #: Identifies the turn or decision being timed. `due_at` changes only when this does.
    stretch = models.CharField(max_length=60, blank=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    #: The end of the time for a player who has not opened the table yet.
    arrive_by = models.DateTimeField(null=True)
    #: When the deadline was last set or moved.
    set_at = models.DateTimeField(null=True)
    #: While the match's event is paused, the moment at which this clock stands.
    paused_at = models.DateTimeField(null=True)
    #: The position of the seat that a bot plays, and since when the game has waited for it.
    bot_position = models.PositiveSmallIntegerField(null=True)
    bot_since = models.DateTimeField(null=True, db_index=True)
    #: The positions of the seats that are out of the game.
    out = models.JSONField(default=list)
    #: True if the players came from a queue, so they get no extra time to arrive.
    prompt = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Clock of match {self.pk}"

    def postpone(self, by: timedelta) -> None:
        """Move the deadlines of the unsaved clock."""
        self.due_at = self.due_at and self.due_at + by
        self.arrive_by = self.arrive_by and self.arrive_by + by


class ClockCheck(models.Model):
    """When a worker last looked at the running clocks. The hall has one such row."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Clocks checked at {self.at}"
