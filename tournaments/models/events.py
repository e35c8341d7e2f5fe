from datetime import UTC, datetime, timedelta
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.secrets import new_secret
from games.core.game import AnyGame, Seating
from games.registry import game_choices, get_game
from matches.models import MAX_ANNOUNCEMENT, Match

MAX_ENTRIES = 4096
MAX_ROUNDS = 99
MAX_ROUND_ROBIN = MAX_ROUNDS + 1
#: The largest event's tables then still have four digits.
MAX_FIRST_TABLE = 5000
CHECK_IN_MINUTES = 60
BEST_OF = [(n, f"Best of {n}") for n in (1, 3, 5)]


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Structure(models.TextChoices):
    SWISS = "swiss", "Swiss"
    ROUND_ROBIN = "round_robin", "Round robin"
    SINGLE = "single", "Single elimination"
    DOUBLE = "double", "Double elimination"


KNOCKOUTS = (Structure.SINGLE, Structure.DOUBLE)


class Event(models.Model):
    """A tournament. Every change to its entries or rounds locks this row."""

    class Status(models.TextChoices):
        OPEN = "open", "Taking entries"
        RUNNING = "running", "Under way"
        FINISHED = "finished"

    class Floor(models.TextChoices):
        THIRD = "1/3", "Exactly a third"
        ROUNDED = "0.33", "0.33"
        NONE = "0", "None"

    name = models.CharField(max_length=100)
    game = models.CharField(max_length=20, choices=game_choices)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    starts_at = models.DateTimeField("starts", default=timezone.now)
    about = models.TextField(
        "notes for players",
        max_length=2000,
        blank=True,
        help_text="The place, and what to bring.",
    )
    #: As `tournaments.prizes` writes it.
    prizes = models.TextField(
        max_length=4000,
        blank=True,
        help_text="A line for each place or run of places, such as “1: a box” or “5-8: two packs”.",
    )

    #: In dealt mode the event is played online, and each pairing opens a dealt match.
    mode = models.CharField("played", max_length=10, choices=Match.Mode, default=Match.Mode.TABLE)
    structure = models.CharField(max_length=12, choices=Structure, default=Structure.SWISS)
    planned_rounds = models.PositiveSmallIntegerField(
        "Swiss rounds",
        null=True,
        blank=True,
        validators=between(1, MAX_ROUNDS),
        help_text="Leave it blank to go by the size of the field.",
    )
    best_of = models.PositiveSmallIntegerField("a match is", choices=BEST_OF, default=3)
    running_total = models.BooleanField(
        "play every game of a match, for a running total", default=False
    )
    round_minutes = models.PositiveSmallIntegerField(
        "minutes a round", default=50, validators=between(0, 1440), help_text="0 for no clock."
    )
    cut_size = models.PositiveSmallIntegerField(
        "top cut",
        default=0,
        validators=between(0, 256),
        help_text="How many go on to a knockout; 0 for no cut.",
    )
    cut_structure = models.CharField(
        "the cut is",
        max_length=12,
        choices=[(structure.value, structure.label) for structure in KNOCKOUTS],
        default=Structure.SINGLE,
    )
    cut_best_of = models.PositiveSmallIntegerField(
        "a match in the cut is", choices=BEST_OF, null=True, blank=True
    )
    first_table = models.PositiveSmallIntegerField(
        default=1,
        validators=between(1, MAX_FIRST_TABLE),
        help_text="Tables are numbered from here, to keep clear of another event in the room.",
    )
    #: How many entries share a full table, and how many players make an entry.
    table_size = models.PositiveSmallIntegerField(default=2, validators=between(2, 8))
    team_size = models.PositiveSmallIntegerField(default=1, validators=between(1, 4))
    #: The game's rules options.
    options = models.JSONField(default=dict, blank=True)
    rated = models.BooleanField("results count towards ratings", default=True)

    win_points = models.PositiveSmallIntegerField(default=3, validators=between(1, 99))
    draw_points = models.PositiveSmallIntegerField(default=1, validators=between(0, 99))
    loss_points = models.PositiveSmallIntegerField(default=0, validators=between(0, 99))
    floor = models.CharField(
        "least win percentage", max_length=4, choices=Floor, default=Floor.THIRD
    )
    tiebreakers = models.CharField(
        max_length=20,
        default="omw, gw, ogw",
        blank=True,
        help_text="In order, after points: h2h (head-to-head), omw, gw or ogw. The lot drawn at "
        "entry comes last. Left as it is, a round robin gets h2h, gw, ogw.",
    )

    self_entry = models.BooleanField("players may enter themselves", default=True)
    cap = models.PositiveSmallIntegerField(
        "places",
        null=True,
        blank=True,
        validators=between(2, MAX_ENTRIES),
        help_text="Further entries go on a waiting list. Blank for no cap.",
    )
    needs_check_in = models.BooleanField("only those who check in are paired", default=False)
    check_in_minutes = models.PositiveIntegerField(
        "minutes before the start that check-in opens",
        default=CHECK_IN_MINUTES,
        validators=between(0, 365 * 24 * 60),
        help_text="An organiser can check anyone in at any time.",
    )
    fee = models.DecimalField(
        "entry fee",
        max_digits=9,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(Decimal(0))],
        help_text="For each entry. You tick who has paid; the hall takes no payments.",
    )
    currency = models.CharField(max_length=8, blank=True, help_text="Such as £, € or kr.")
    missed_rounds_lost = models.BooleanField(
        "a round missed by a late entry is lost",
        default=True,
        help_text="In Swiss. A round robin makes the missed matches up.",
    )

    format = models.CharField(max_length=40, blank=True)
    needs_decks = models.BooleanField("everyone must register a deck", default=False)
    decks_a_player = models.PositiveSmallIntegerField(default=3, validators=between(1, 9))
    deck_deadline = models.DateTimeField(
        null=True, blank=True, help_text="Blank: when the first round is published."
    )
    lists_open = models.BooleanField("everyone may see the deck lists", default=False)

    #: The random seed for every lot and every pairing.
    seed = models.CharField(max_length=64, default=new_secret, editable=False)
    #: When the first round was published. Errata after it do not apply.
    started_at = models.DateTimeField(null=True, editable=False)
    #: What the staff are telling the room. It is on this row, which every live page reads anyway.
    announcement = models.CharField(max_length=MAX_ANNOUNCEMENT, blank=True, editable=False)
    announced_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        ordering = ("-starts_at", "-id")
        indexes = [
            models.Index(fields=["starts_at", "id"], name="events_by_start"),
            models.Index(fields=["status", "starts_at", "id"], name="events_by_status"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:event", args=[self.pk])

    @property
    def definition(self) -> AnyGame:
        return get_game(self.game)

    @property
    def finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_knockout(self) -> bool:
        return self.structure in KNOCKOUTS

    @property
    def is_round_robin(self) -> bool:
        return self.structure == Structure.ROUND_ROBIN

    @property
    def has_bracket(self) -> bool:
        return self.is_knockout or self.cut_size > 0

    @property
    def online(self) -> bool:
        return self.mode == Match.Mode.DEALT

    @property
    def has_decks(self) -> bool:
        return self.definition.deck_rules is not None

    @property
    def tiebreaker_keys(self) -> tuple[str, ...]:
        return tuple(self.tiebreakers.lower().replace(",", " ").split())

    @property
    def ladder(self) -> str:
        return "events" if self.rated else ""

    @property
    def seatings(self) -> list[Seating]:
        """The game's table layouts that fit this event's team size and rules options."""
        options = self.definition.read_options(self.options)
        return [
            seating
            for seating in self.definition.seatings
            if seating.team_size == self.team_size
            and all(options[key] == value for key, value in seating.options)
        ]

    @property
    def check_in_opens_at(self) -> datetime:
        # Subtracting from a local time would be an hour out across a change of daylight saving.
        return self.starts_at.astimezone(UTC) - timedelta(minutes=self.check_in_minutes)

    @property
    def check_in_has_opened(self) -> bool:
        return self.starts_at - timezone.now() <= timedelta(minutes=self.check_in_minutes)

    def ensure_unfinished(self) -> None:
        if self.finished:
            raise ValidationError(f"{self} is finished. An organiser can reopen it.")

    def side_problem(self, *sides: str) -> str | None:
        """Return why this side, or these sides of one team, can never play in the event."""
        teams = [seat % self.table_size for seat in range(self.table_size * self.team_size)]
        own = iter(sides)
        return self.definition.sides_problem(["" if t else next(own, "") for t in teams], teams)

    @property
    def sides(self) -> list[str]:
        return [side for side in self.definition.sides if not self.side_problem(side)]

    @property
    def decks_closed(self) -> bool:
        """Whether the deadline for players to register decks has passed."""
        if self.deck_deadline is None:
            return self.finished or self.started_at is not None
        return self.finished or self.deck_deadline <= timezone.now()


class StaffMember(models.Model):
    """Someone who runs, judges or scores one event, whatever their roles in the hall."""

    class Duty(models.TextChoices):
        ORGANISER = "organiser"
        JUDGE = "judge"
        SCOREKEEPER = "scorekeeper"

    event = models.ForeignKey(Event, models.CASCADE, related_name="staff")
    player = models.ForeignKey(Player, models.PROTECT, related_name="duties")
    duty = models.CharField(max_length=12, choices=Duty)

    class Meta:
        ordering = ("id",)
        verbose_name_plural = "staff"
        constraints = [models.UniqueConstraint("event", "player", name="one_duty_an_event")]

    def __str__(self) -> str:
        return f"{self.player}, {self.duty}"


class LogSubject(models.Model):
    """Something whose lines in the audit log belong to an event's log: itself, or a match."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="log_subjects")
    #: The audit log's key, so that the event's log keeps deleted matches.
    subject = models.CharField(max_length=80)

    class Meta:
        constraints = [models.UniqueConstraint("subject", "event", name="a_subject_logged_once")]

    def __str__(self) -> str:
        return self.subject
