"""Who waits for a game, and on what terms."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.secrets import new_secret
from decks.models import Deck, DeckVersion
from games.core.game import AnyGame
from games.registry import game_choices, get_game
from matches.models import Match


class LobbyLock(models.Model):
    """One row, locked by whatever seats a player or makes them wait."""

    def __str__(self) -> str:
        return "The lobby"


class RealmSettings(models.Model):
    """What the hall has changed about a realm."""

    game = models.CharField(max_length=20, choices=game_choices)
    realm = models.CharField(max_length=20)
    demands_owned = models.BooleanField(default=False)
    least_level = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "terms"
        constraints = [models.UniqueConstraint("game", "realm", name="one_set_of_terms_a_realm")]

    def __str__(self) -> str:
        return f"{self.game} {self.realm}"


class HousePreset(models.Model):
    """A deck that the hall offers beside the built-in presets, in its latest version."""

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
    """The player in whose name one of `games.bots.players.BOTS` sits."""

    kind = models.CharField(max_length=20, unique=True)
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.kind


class Invitation(models.Model):
    """A table that fills with whoever follows its link."""

    #: Kept as it is, so that the host can see the link again.
    secret = models.CharField(max_length=40, default=new_secret, unique=True)
    host = models.ForeignKey(Player, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20, choices=game_choices)
    seats = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("realms:invitation", args=[self.secret])

    @property
    def definition(self) -> AnyGame:
        return get_game(self.game)


class Ticket(models.Model):
    """A player who waits: at an invitation's table, or else in a realm's queue."""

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
    joined_at = models.DateTimeField(default=timezone.now)
    #: When the player last asked after it. Nobody is seated who has walked away.
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Ticket {self.pk}"
