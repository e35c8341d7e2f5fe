from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.registry import game_choices


class Deck(models.Model):
    owner = models.ForeignKey(Player, models.PROTECT, related_name="decks")
    game = models.CharField(max_length=20, choices=game_choices)
    name = models.CharField(max_length=120)

    def __str__(self) -> str:
        return self.name


class DeckVersion(models.Model):
    """A saved list. It never changes, so events and matches can point at it."""

    deck = models.ForeignKey(Deck, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    #: Objects with `name`, `count` and `sideboard`.
    lines = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("deck", "number", name="one_version_a_number")]

    def __str__(self) -> str:
        return f"{self.deck}, version {self.number}"

    def names(self, *, sideboard: bool = False) -> list[str]:
        """A name for each card of the deck, or of its sideboard."""
        lines = (line for line in self.lines if line["sideboard"] == sideboard)
        return [line["name"] for line in lines for _ in range(line["count"])]
