"""Queues, invitations, bots and the realms' settings."""

from django.db import models
from django.urls import reverse

from accounts.models import Player
from accounts.secrets import new_secret
from decks.models import Deck, DeckVersion
from games.core.game import AnyGame, Seating
from games.registry import game_choices, get_game
from hall import steady
from matches.models import Match


class LobbyLock(models.Model):
    """A single row that is locked while a player is seated or joins a queue."""

    def __str__(self) -> str:
        return "The lobby"


class RealmSettings(models.Model):
    """The hall's own settings for a realm."""

    game = models.CharField(max_length=20, choices=game_choices)
    realm = models.CharField(max_length=20)
    demands_owned = models.BooleanField(default=False)
    least_level = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "terms"
        constraints = [models.UniqueConstraint("game", "realm", name="one_set_of_terms_a_realm")]

    def __str__(self) -> str:
        return f"{self.game} {self.realm}"

    @property
    def terms(self) -> dict[str, int]:
        return {"demands_owned": self.demands_owned, "least_level": self.least_level}


class HousePreset(models.Model):
    """A deck whose latest version the hall offers beside the built-in presets."""

    deck = models.OneToOneField(
        Deck,
        models.CASCADE,
        related_name="+",
        limit_choices_to={"visibility": Deck.Visibility.PUBLIC},
        help_text="A public deck. It is dealt for as long as it is public and legal.",
    )

    def __str__(self) -> str:
        return self.deck.name


class BotPlayer(models.Model):
    """The player under whose name one of `games.bots.players.BOTS` plays."""

    kind = models.CharField(max_length=20, unique=True)
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.kind


class Invitation(models.Model):
    """A link that lets anyone take a seat in an unranked match."""

    #: Stored unhashed, so that the host can see the link again.
    secret = models.CharField(max_length=40, default=new_secret, unique=True)
    host = models.ForeignKey(Player, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20, choices=game_choices)
    seats = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    best_of = models.PositiveSmallIntegerField(default=1)
    #: The match that it repeats. Only the players of that one can sit down, in their old seats.
    rematch_of = models.OneToOneField(Match, models.CASCADE, null=True, related_name="+")
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=steady.now)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("realms:invitation", args=[self.secret])

    @property
    def definition(self) -> AnyGame:
        return get_game(self.game)

    @property
    def seating(self) -> Seating:
        return self.definition.seating(self.seats, self.options)


class Ticket(models.Model):
    """A player who is waiting for a match, by invitation or in a realm's queue."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20, choices=game_choices)
    realm = models.CharField(max_length=20)
    invitation = models.ForeignKey(Invitation, models.CASCADE, null=True, related_name="tickets")
    #: With neither a deck nor a preset's name, the player takes any preset.
    deck = models.ForeignKey(DeckVersion, models.CASCADE, null=True, related_name="+")
    preset = models.TextField(blank=True)
    rating = models.FloatField()
    #: Why the player can no longer be seated, such as a card banned while they waited.
    trouble = models.TextField(blank=True)
    joined_at = models.DateTimeField(default=steady.now)
    #: When the player last polled. Players who have stopped polling are not seated.
    seen_at = models.DateTimeField(default=steady.now)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Ticket {self.pk}"
