from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.managers import WithPlayerManager
from accounts.models import Player
from decks.models import DeckVersion
from tournaments.models.events import Event


class Entry(models.Model):
    """What is paired and ranked: one player, or a team that stays together."""

    class Status(models.TextChoices):
        ACTIVE = "active", "Playing"
        WAITING = "waiting", "On the waiting list"
        DROPPED = "dropped"
        DISQUALIFIED = "disqualified"

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    checked_in = models.BooleanField(default=False)
    #: The last tiebreaker; the lower wins.
    lot = models.PositiveIntegerField()
    #: The numbers of the rounds that it sits out with a win.
    awarded_byes = models.JSONField(default=list, blank=True)
    fixed_table = models.PositiveSmallIntegerField(null=True, blank=True)
    #: Its place in the bracket, from 1.
    seed = models.PositiveSmallIntegerField(null=True, blank=True)
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("id",)
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint("event", "seed", name="one_entry_a_seed"),
            models.UniqueConstraint("event", "fixed_table", name="one_entry_a_fixed_table"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournaments:entry", args=[self.event_id, self.pk])

    @property
    def name(self) -> str:
        return " & ".join(member.player.name for member in self.members.all())

    @property
    def active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def deck_count(self) -> int:
        return sum(len(member.decks.all()) for member in self.members.all())

    @property
    def has_left(self) -> bool:
        return self.status in (self.Status.DROPPED, self.Status.DISQUALIFIED)


class Member(models.Model):
    """A player in an entry."""

    #: The entry's event, repeated so that the database can hold a player to one entry.
    event = models.ForeignKey(Event, models.CASCADE, related_name="members")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    #: The factions or pantheons that they said they can play, the favourite first.
    sides = models.JSONField(default=list, blank=True)

    objects = WithPlayerManager["Member"]()

    class Meta:
        ordering = ("id",)
        constraints = [models.UniqueConstraint("event", "player", name="one_entry_a_player")]

    def __str__(self) -> str:
        return self.player.name

    @property
    def accepted_decks(self) -> list["Registration"]:
        return [deck for deck in self.decks.all() if deck.accepted]

    @property
    def playable_sides(self) -> tuple[str, ...]:
        """Those of their decks, in order of preference; with no deck, those that they named."""
        of_decks = [deck.side for deck in self.accepted_decks if deck.side]
        named = [side for side in self.sides if side in of_decks or not of_decks]
        return tuple(dict.fromkeys([*named, *of_decks]))

    def deck_for(self, side: str) -> "Registration | None":
        """The deck that they sit down with on this side: the last that they chose."""
        suitable = [deck for deck in self.accepted_decks if not side or deck.side in (side, "")]
        return max(suitable, key=lambda deck: (deck.side == side, deck.chosen), default=None)


class Registration(models.Model):
    """A deck handed in. It points at a version, so later edits to the deck do not reach it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="decks")
    version = models.ForeignKey(DeckVersion, models.PROTECT, related_name="registrations")
    side = models.CharField(max_length=40, blank=True)
    #: It names cards that the hall does not know.
    unverified = models.BooleanField(default=False)
    #: It may be played: it is legal, or an organiser has let it pass.
    accepted = models.BooleanField(default=True)
    chosen = models.BooleanField(default=False)

    class Meta:
        ordering = ("id",)
        constraints = [models.UniqueConstraint("member", "version", name="a_deck_registered_once")]

    def __str__(self) -> str:
        return str(self.version)

    @property
    def in_use(self) -> bool:
        """It is the one that its player sits down with, when they have its side."""
        return self.member.deck_for(self.side) == self

    @property
    def has_alternative(self) -> bool:
        return any(deck != self and deck.side == self.side for deck in self.member.accepted_decks)
