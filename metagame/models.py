"""Archetypes, and the tallies that are derived from each event. They hold only what is public."""

from django.db import models
from django.urls import reverse

from decks.models import DeckVersion
from games.core.schema import MAX_NAME_LENGTH
from games.registry import game_choices
from metagame.counting import Record
from tournaments.models import Event, Member, Registration


class MetagameLock(models.Model):
    """A single row that is locked while anything in this app is written."""

    def __str__(self) -> str:
        return "The metagame"


class Archetype(models.Model):
    """A kind of deck. It shows only while it has a tally, and is kept without one if `edited`."""

    game = models.CharField(max_length=20, choices=game_choices)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    #: The name as `label_key` gives it.
    key = models.TextField(blank=True)
    #: An editor or a label gave the name. Otherwise it follows the public lists.
    named = models.BooleanField(default=False)
    #: An editor has named, merged or corrected it.
    edited = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "game", "key", condition=~models.Q(key=""), name="one_archetype_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("metagame:archetype", args=[self.pk])


class Variant(models.Model):
    """One main deck or one imported label, and the archetype that it counts as."""

    class Kind(models.TextChoices):
        LIST = "list"
        LABEL = "label"

    game = models.CharField(max_length=20, choices=game_choices)
    kind = models.CharField(max_length=5, choices=Kind)
    #: A list's fingerprint, or a label's key.
    key = models.TextField()
    label = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    #: A version with this main deck, while one is public. New lists are compared with it.
    version = models.ForeignKey(DeckVersion, models.SET_NULL, null=True, related_name="+")
    archetype = models.ForeignKey(Archetype, models.CASCADE, related_name="variants")

    class Meta:
        constraints = [models.UniqueConstraint("game", "kind", "key", name="one_variant_a_key")]

    def __str__(self) -> str:
        return self.label or f"List {self.pk}"


class EventTally(models.Model):
    """An event that counts. Deleting this deletes all that was derived from the event."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    #: The event's version when it was counted.
    version = models.PositiveBigIntegerField()
    #: Its matches as `counting.Table` has them, with the ids of plays. A merge counts them again.
    tables = models.JSONField(default=list)
    #: How many entries were paired, how many of them have a known deck, and the public lists.
    entries = models.PositiveIntegerField()
    known = models.PositiveIntegerField()
    lists = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"The tally of event {self.pk}"


class Results(models.Model):
    """Matches, without mirrors, byes and forfeits."""

    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def record(self) -> Record:
        return Record(self.wins, self.losses, self.draws)


class Play(Results):
    """One player's use of one deck in an event."""

    tally = models.ForeignKey(EventTally, models.CASCADE, related_name="plays")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    #: The player's label if they have one, and else their list.
    variant = models.ForeignKey(Variant, models.CASCADE, related_name="plays")
    #: Its list, if that is public. The play outlasts a withdrawal, so that the recount sees that.
    registration = models.ForeignKey(Registration, models.SET_NULL, null=True, related_name="+")
    #: The list won the event, or came in the top places with more wins than losses.
    winning = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["tally"], condition=models.Q(winning=True), name="winning_plays")
        ]

    def __str__(self) -> str:
        return f"{self.member} with {self.variant}"


class ArchetypeTally(Results):
    tally = models.ForeignKey(EventTally, models.CASCADE, related_name="archetypes")
    archetype = models.ForeignKey(Archetype, models.CASCADE, related_name="tallies")
    entries = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.archetype}: {self.record}"


class MatchupTally(Results):
    """Two archetypes' matches, stored once: `archetype` has the lower id."""

    tally = models.ForeignKey(EventTally, models.CASCADE, related_name="matchups")
    archetype = models.ForeignKey(Archetype, models.CASCADE, related_name="+")
    against = models.ForeignKey(Archetype, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.archetype} against {self.against}: {self.record}"


class CardTally(Results):
    """The main decks that hold a card. For a card, a mirror is a match in which every side does."""

    tally = models.ForeignKey(EventTally, models.CASCADE, related_name="cards")
    #: The normalized name. The card need not exist.
    key = models.TextField(db_index=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    decks = models.PositiveIntegerField()
    copies = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.name}: {self.record}"
