from typing import Any

from django.db import models
from django.urls import reverse

from files.names import normalize_name
from series.table import Rules
from tournaments.models import Event
from tournaments.models.events import between

MAX_EVENTS, MAX_PLACES, MAX_POINTS = 500, 256, 9999


def usual_place_points() -> list[int]:
    return [10, 8, 6, 5, 4, 3, 2, 1]


class Series(models.Model):
    """Events that share a table, such as a weekly league. The table is derived, and not stored."""

    class Scoring(models.TextChoices):
        MATCH_POINTS = "match_points", "Match points"
        PLACE = "place", "Points by place"
        ATTENDANCE = "attendance", "A point for each event played"

    name = models.CharField(max_length=100)
    #: The name as `normalize_name` gives it. Commands and filters find a series by this.
    key = models.TextField(unique=True, editable=False)
    about = models.TextField(
        "notes for players", max_length=2000, blank=True, help_text="The dates, the prizes."
    )
    scoring = models.CharField(
        "an event gives", max_length=12, choices=Scoring, default=Scoring.MATCH_POINTS
    )
    place_points = models.JSONField("points by place", default=usual_place_points, blank=True)
    attendance_points = models.PositiveSmallIntegerField(
        "extra points for playing",
        default=0,
        validators=between(0, 999),
        help_text="Added to everyone's points at each event.",
    )
    best = models.PositiveSmallIntegerField(
        "best events that count",
        null=True,
        blank=True,
        validators=between(1, MAX_EVENTS),
        help_text="Each player's other events are left out. Blank to count them all.",
    )
    tiebreakers = models.CharField(max_length=60, default="titles, wins, place", blank=True)

    class Meta:
        ordering = ("-id",)
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = normalize_name(self.name)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("series:table", args=[self.pk])

    @property
    def tiebreaker_keys(self) -> tuple[str, ...]:
        return tuple(self.tiebreakers.lower().replace(",", " ").split())

    def rules(self, best: int | None = None) -> Rules:
        """Return how the table is worked out, with `best` in place of the series' own."""
        return Rules(
            by_match_points=self.scoring == self.Scoring.MATCH_POINTS,
            place_points=self.place_points if self.scoring == self.Scoring.PLACE else (),
            for_playing=self.attendance_points + (self.scoring == self.Scoring.ATTENDANCE),
            best=best or self.best,
            tiebreakers=self.tiebreaker_keys,
        )


class SeriesEvent(models.Model):
    """An event's part in a series. An event is in one series at most."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="in_series")
    series = models.ForeignKey(Series, models.CASCADE, related_name="parts")
    #: A final is played for by the table, so it gives no points.
    final = models.BooleanField(default=False)
    #: A `Finish` for each player, as a list. It is derived, by `services/finishes.py`.
    finishes = models.JSONField(default=list, editable=False)

    def __str__(self) -> str:
        return f"{self.event}, in {self.series}"
