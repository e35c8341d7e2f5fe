from collections.abc import Iterable, Sequence

from django.db import models
from django.urls import reverse

from accounts.managers import WithPlayerManager
from accounts.models import Player
from accounts.sentences import Sentence, joined
from decks.lists.lines import DeckLine
from decks.models import DeckVersion
from games.core.schema import MAX_NAME_LENGTH
from hall import steady
from tournaments.models.events import Event


class Entry(models.Model):
    """A player, or a fixed team, that is paired and ranked in an event."""

    class Status(models.TextChoices):
        ACTIVE = "active", "Playing"
        WAITING = "waiting", "On the waiting list"
        DROPPED = "dropped"
        NOT_ADVANCED = "not_advanced", "Did not advance"
        DISQUALIFIED = "disqualified"

    LEFT = (Status.DROPPED, Status.NOT_ADVANCED, Status.DISQUALIFIED)
    #: Those who played all that the event gave them.
    STAYED = (Status.ACTIVE, Status.NOT_ADVANCED)

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    status = models.CharField(max_length=12, choices=Status, default=Status.ACTIVE)
    checked_in = models.BooleanField(default=False)
    #: When an organiser ticked its entry fee as paid.
    paid_at = models.DateTimeField(null=True, blank=True)
    #: A random number that is the last tiebreaker. The lower one wins.
    lot = models.PositiveIntegerField()
    #: The numbers of the rounds in which the entry gets a bye from the organiser.
    awarded_byes = models.JSONField(default=list, blank=True)
    fixed_table = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The entry's seed in the bracket, from 1.
    seed = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The seed that an organiser gave it for round 1, from 1.
    starting_seed = models.PositiveSmallIntegerField(null=True, blank=True)
    #: Set if it left a round robin part way: how many matches against it count for each opponent.
    counted_meetings = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The round after which others advanced and it did not. It keeps the place that it had then.
    out_after = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The prize that it was handed. A correction may since have made another one due.
    prize_given = models.TextField(blank=True)
    entered_at = models.DateTimeField(default=steady.now)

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

    def as_sentence(self) -> Sentence:
        return joined(" & ", self.members.all())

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
    def has_guests(self) -> bool:
        return any(member.player.is_guest for member in self.members.all())

    @property
    def has_left(self) -> bool:
        return self.status in self.LEFT


class MergedEntry(models.Model):
    """The id of an entry that was merged into another, so that its seat page can lead there."""

    id = models.PositiveBigIntegerField(primary_key=True)
    into = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        verbose_name_plural = "merged entries"

    def __str__(self) -> str:
        return f"Entry {self.pk}, now {self.into}"


class Member(models.Model):
    """A player in an entry."""

    #: Copied from the entry, so that the database can limit a player to one entry.
    event = models.ForeignKey(Event, models.CASCADE, related_name="members")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    #: The factions or pantheons that the player can play, the favourite first.
    sides = models.JSONField(default=list, blank=True)

    objects = WithPlayerManager["Member"]()

    class Meta:
        ordering = ("id",)
        constraints = [models.UniqueConstraint("event", "player", name="one_entry_a_player")]

    def __str__(self) -> str:
        return self.player.name

    def as_sentence(self) -> Sentence:
        return self.player.as_sentence()

    @property
    def accepted_decks(self) -> list["Registration"]:
        return [deck for deck in self.decks.all() if deck.accepted]

    @property
    def playable_sides(self) -> tuple[str, ...]:
        return sides_to_play(self.sides, [deck.side for deck in self.accepted_decks if deck.side])

    def deck_for(self, side: str) -> "Registration | None":
        return deck_to_play(self.accepted_decks, side)

    def deck_played(self, version_id: int | None, side: str) -> "Registration | None":
        played = (deck for deck in self.accepted_decks if deck.was_at_seat(version_id, side))
        return next(played, None)


class Registration(models.Model):
    """A deck registered for an event. It names a version, so later edits do not affect it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="decks")
    version = models.ForeignKey(DeckVersion, models.PROTECT, related_name="registrations")
    #: The deck's name when it was registered. Its owner may rename it in private afterwards.
    name = models.CharField(max_length=MAX_NAME_LENGTH, default="")
    side = models.CharField(max_length=40, blank=True)
    #: The deck has cards that the hall does not know.
    unverified = models.BooleanField(default=False)
    #: The deck may be played, because it is legal or an organiser has accepted it.
    accepted = models.BooleanField(default=True)
    chosen = models.BooleanField(default=False)

    class Meta:
        ordering = ("id",)
        constraints = [models.UniqueConstraint("member", "version", name="a_deck_registered_once")]

    def __str__(self) -> str:
        return f"{self.name}, version {self.version.number}"

    @property
    def lines(self) -> tuple[DeckLine, ...]:
        """The list, with the names that its cards have in this event."""
        return self.version.entries_as_of(self.member.event.started_at)

    @property
    def barred(self) -> bool:
        """Whether a change to the cards has made the deck illegal, so that it is not played."""
        return not (self.accepted or self.unverified)

    @property
    def in_use(self) -> bool:
        """Whether the player uses this deck when they are given its side."""
        return self.member.deck_for(self.side) == self

    @property
    def has_alternative(self) -> bool:
        return any(deck != self and deck.side == self.side for deck in self.member.accepted_decks)

    def was_at_seat(self, version_id: int | None, side: str) -> bool:
        """Return whether this is the deck of its player's seat that has this version and side."""
        # A seat has no deck if the list was on paper, and was typed in after the round.
        return version_id == self.version_id if version_id else self.member.deck_for(side) == self


class DeckLabel(models.Model):
    """The archetype that an imported file gives a player's deck. It is public, like the results."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="labels")
    #: It holds from this round until the player's next label.
    round = models.PositiveSmallIntegerField(default=1)
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        ordering = ("id",)
        constraints = [models.UniqueConstraint("member", "round", name="one_label_a_round")]

    def __str__(self) -> str:
        return self.name


def deck_to_play(accepted: Iterable[Registration], side: str) -> Registration | None:
    """Return the deck that a player uses on this side, preferring the one they chose."""
    suitable = [deck for deck in accepted if not side or deck.side in (side, "")]
    return max(suitable, key=lambda deck: (deck.side == side, deck.chosen), default=None)


def sides_to_play(chosen: Sequence[str], of_decks: Sequence[str]) -> tuple[str, ...]:
    """Return the sides of a player's decks, favourite first. Without a deck, those they chose."""
    named = [side for side in chosen if side in of_decks or not of_decks]
    return tuple(dict.fromkeys([*named, *of_decks]))
