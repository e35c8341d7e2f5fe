from datetime import timedelta
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import models
from django.template.defaultfilters import pluralize
from django.urls import reverse

from hall import steady
from matches.models import Match, Result
from matches.scores import Score
from tournaments.models.entries import Entry, Member
from tournaments.models.events import Event


class Advance(NamedTuple):
    """Who goes on to the next Swiss round: the best `top` entries, or all with `points`."""

    top: int | None = None
    points: int | None = None

    def __str__(self) -> str:
        if self.top:
            return f"the best {self.top}"
        return f"all with {self.points} point{pluralize(self.points)} or more"


class Round(models.Model):
    """A round. Until it is published it is a preview, seen only by staff and without matches."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    #: A knockout round belongs to a bracket, and never counts in the Swiss standings.
    knockout = models.BooleanField(default=False)
    #: The round's name in a bracket, such as "Semi-finals".
    label = models.CharField(max_length=80, blank=True)
    #: How often the round was paired again. It is part of the pairing's random seed.
    attempt = models.PositiveIntegerField(default=0)
    #: The bracket matches decided by a drop before this round, with the entry that advanced.
    walkovers = models.JSONField(default=dict, blank=True)
    #: The id of the log's last line when the round was paired. A later correction outdates it.
    paired_after = models.PositiveBigIntegerField(null=True, blank=True)
    #: Who advanced after this round: so many of the best, or all with so many points.
    advance_top = models.PositiveSmallIntegerField(null=True, blank=True)
    advance_points = models.PositiveSmallIntegerField(null=True, blank=True)
    published_at = models.DateTimeField(null=True, blank=True)
    #: The clock is stored as its end, in steady time, so it keeps running through a restart.
    ends_at = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ("number",)
        constraints = [models.UniqueConstraint("event", "number", name="one_round_a_number")]

    def __str__(self) -> str:
        return self.label or f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("tournaments:round", args=[self.event_id, self.number])

    @property
    def published(self) -> bool:
        return self.published_at is not None

    @property
    def advance(self) -> Advance | None:
        rule = Advance(self.advance_top, self.advance_points)
        return None if rule == Advance() else rule

    @property
    def best_of(self) -> int:
        event = self.event
        in_cut = self.knockout and not event.is_knockout
        return (event.cut_best_of if in_cut else None) or event.best_of

    @property
    def time_left(self) -> timedelta | None:
        """The time on the clock. It is negative once time is up, and None until started."""
        return self.ends_at - (self.paused_at or steady.now()) if self.ends_at else None


class Pairing(models.Model):
    """A table in a round, or one entry's bye, rest or assigned loss."""

    class Kind(models.TextChoices):
        TABLE = "table"
        BYE = "bye"
        AWARDED = "awarded", "Awarded bye"
        LOSS = "loss", "Assigned loss"
        #: A round robin's round without an opponent. It counts for nothing.
        REST = "rest"

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TABLE)
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="pairing")
    #: For a bye or an assigned loss, the games won, lost and drawn that it counts as.
    games = models.JSONField(null=True, blank=True)
    #: The key of its match in the bracket.
    slot = models.CharField(max_length=20, blank=True)
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    #: It is its round's feature match, which the event's stream shows.
    featured = models.BooleanField(default=False)

    class Meta:
        ordering = (models.F("table").asc(nulls_last=True), "id")
        constraints = [
            models.UniqueConstraint("round", "table", name="one_pairing_a_table"),
            models.UniqueConstraint(
                "round", condition=models.Q(featured=True), name="one_feature_a_round"
            ),
            models.CheckConstraint(
                condition=models.Q(kind="table", table__isnull=False)
                | (~models.Q(kind="table") & models.Q(table=None, match=None)),
                name="only_a_table_has_a_number",
            ),
        ]

    def __str__(self) -> str:
        return f"Table {self.table}" if self.table else self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("tournaments:table", args=[self.round.event_id, self.pk])

    def require_match_id(self) -> int:
        if self.match_id is None:
            raise ValidationError("Nobody is playing at this table.")
        return self.match_id

    @property
    def entries(self) -> list[Entry]:
        return [place.entry for place in self.places.all()]

    @property
    def disputed(self) -> bool:
        result = self.match and self.match.result
        return bool(result and result.status == Result.Status.DISPUTED)

    @property
    def names(self) -> str:
        return " v ".join(entry.name for entry in self.entries)

    @property
    def score(self) -> Score | None:
        return self.match.score if self.match else None

    @property
    def in_play(self) -> bool:
        """Whether the table has a match with no confirmed result yet."""
        return self.match is not None and self.score is None

    @property
    def time_left(self) -> timedelta | None:
        left = self.round.time_left
        return None if left is None else left + timedelta(minutes=self.extra_minutes)

    @property
    def time_is_up(self) -> bool:
        return (left := self.time_left) is not None and left <= timedelta()


class PairingSide(models.Model):
    """An entry in a pairing. `position` is its side of the match, and position 0 goes first."""

    #: Copied from the pairing, so that the database can limit an entry to one table a round.
    round = models.ForeignKey(Round, models.CASCADE, related_name="places")
    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="places")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="places")
    position = models.PositiveSmallIntegerField(default=0)
    #: The faction or pantheon of each member, in a game that has them.
    sides = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ("position",)
        constraints = [models.UniqueConstraint("round", "entry", name="one_place_a_round")]

    def __str__(self) -> str:
        return self.entry.name

    @property
    def won(self) -> bool:
        score = self.pairing.score
        return score is not None and score.winner == self.position

    @property
    def seats(self) -> list[tuple[Member, str]]:
        """Each member with their side, which is blank in a game that has none."""
        members = list(self.entry.members.all())
        return list(zip(members, self.sides or [""] * len(members), strict=True))

    @property
    def plays_as(self) -> str:
        return " & ".join(self.sides)


class FormerTable(models.Model):
    """Who sat at a published table before it was changed. Its paper slip may still be about."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="former_tables")
    #: The round's number, since a round that is taken back may be discarded and paired anew.
    round = models.PositiveSmallIntegerField()
    table = models.PositiveSmallIntegerField()
    #: The ids of the entries, in turn order.
    entries = models.JSONField()

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.table}"
