"""What players own. Transfers are the source of truth, and only `services.ledger` writes them."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player


class Item(models.Model):
    """Something that can be owned. It stores its card and set by name, so it survives them."""

    class Kind(models.TextChoices):
        SCALES = "scales", "Dragon Scales"
        CARD = "card"
        BOOSTER = "booster"
        COSMETIC = "cosmetic"

    kind = models.CharField(max_length=10, choices=Kind)
    game = models.CharField(max_length=20, blank=True)
    set_code = models.CharField(max_length=24, blank=True)
    #: A card's normalized name, or a cosmetic's key.
    key = models.TextField(blank=True)
    rarity = models.CharField(max_length=30, blank=True)
    promo = models.BooleanField(default=False)
    name = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "kind", "game", "key", "set_code", "rarity", "promo", name="no_item_twice"
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} (promo)" if self.promo else self.name

    @property
    def may_be_given(self) -> bool:
        return self.kind == self.Kind.CARD


class Inventory(models.Model):
    """A player's chosen cosmetics. Every change to what the player owns locks this row."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    back = models.CharField(max_length=30, blank=True)
    mat = models.CharField(max_length=30, blank=True)

    def __str__(self) -> str:
        return f"Inventory {self.pk}"


class Holding(models.Model):
    """How many of an item a player has: the total received minus the total given."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    item = models.ForeignKey(Item, models.PROTECT, related_name="holdings")
    count = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("player", "item", name="one_holding_an_item")]

    def __str__(self) -> str:
        return f"{self.count} × {self.item}"


class LedgerEntry(models.Model):
    """A group of transfers that were made together for one reason. It is never edited."""

    class Reason(models.TextChoices):
        GRANT = "grant", "Granted by the hall"
        BOOSTER = "booster", "Booster opened"
        GIFT = "gift", "Gift"
        PURCHASE = "purchase", "Purchase"
        MATCH = "match", "Match result"
        CORRECTION = "correction", "Corrected result"
        PRIZE = "prize", "Season prize"
        CLOSING = "closing", "Account deleted"

    reason = models.CharField(max_length=12, choices=Reason)
    #: Two requests with the same key make only one entry.
    key = models.CharField(max_length=120, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-id",)
        verbose_name_plural = "ledger entries"
        constraints = [models.UniqueConstraint("key", condition=~Q(key=""), name="one_entry_a_key")]

    def __str__(self) -> str:
        return self.get_reason_display()

    def get_absolute_url(self) -> str:
        return reverse("realms:entry", args=[self.pk])


class Transfer(models.Model):
    """Items that move from a giver to a taker. A null giver or taker is the hall."""

    entry = models.ForeignKey(LedgerEntry, models.PROTECT, related_name="transfers")
    item = models.ForeignKey(Item, models.PROTECT, related_name="+")
    count = models.PositiveIntegerField()
    giver = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    taker = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ("id",)
        constraints = [models.CheckConstraint(condition=Q(count__gt=0), name="something_moves")]

    def __str__(self) -> str:
        return f"{self.count} × {self.item}"
