"""A card outlasts its names, a version is what it says, and a printing puts it in a set.

Only released cards have a `Card`. In a draft set each printing holds its own wording, so that
nothing unreleased can show in a search, a deck or a match.
"""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from cards.differences import CardDifference
from cards.storage import decode_card
from games.core.cards import Flavour, PrintingData, PrintingKind
from games.core.samples import SAMPLE_SET
from games.registry import game_choices, get_game
from hall import steady

MAX_CODE_LENGTH = 24


class CardPool(models.Model):
    """One row per game. Every change to the game's cards locks it and renews its revision."""

    game = models.CharField(max_length=20, primary_key=True)
    revision = models.CharField(max_length=32, blank=True)
    #: A fingerprint of the sample sheet and the grammar when they were last installed.
    installed = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.game


class CardSetQuerySet(models.QuerySet["CardSet"]):
    def live(self) -> "CardSetQuerySet":
        return self.filter(removed_at=None)


class CardSet(models.Model):
    game = models.CharField(max_length=20, choices=game_choices)
    code = models.CharField(max_length=MAX_CODE_LENGTH, help_text="As in deck lists, such as CORE.")
    name = models.CharField(max_length=120)
    released_at = models.DateTimeField(null=True, blank=True)
    removed_at = models.DateTimeField(null=True, blank=True)
    #: The secret of a draft's playtest link, while it has one.
    playtest_secret = models.CharField(max_length=64, blank=True, default="", editable=False)

    objects = CardSetQuerySet.as_manager()

    class Meta:
        verbose_name = "set"
        ordering = ("game", "code")
        constraints = [
            models.UniqueConstraint(
                "game", "code", condition=Q(removed_at=None), name="one_set_a_code"
            )
        ]

    def __str__(self) -> str:
        return self.code if self.name == self.code else f"{self.name} ({self.code})"

    def get_absolute_url(self) -> str:
        return reverse("cards:set", args=[self.pk])

    @property
    def is_draft(self) -> bool:
        return self.released_at is None

    @property
    def is_sample(self) -> bool:
        return self.code == SAMPLE_SET


class Card(models.Model):
    """A released card. Most fields are copied from its version and printings, for searching."""

    game = models.CharField(max_length=20, choices=game_choices)
    #: The normalized name.
    key = models.TextField()
    name = models.TextField()
    #: False once its last printing is removed. Old events still find it.
    listed = models.BooleanField(default=True)
    sample = models.BooleanField(default=False)
    manual = models.BooleanField(default=False)
    #: The normalized rules text.
    words = models.TextField(blank=True)
    #: Tags for its types, keywords and other choices, and for its printings. See `search.tags`.
    chosen = models.TextField(blank=True)
    printed = models.TextField(blank=True)
    #: The values of the game's other columns.
    facts = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint("game", "key", name="one_card_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("cards:card", args=[self.pk])


class FormerName(models.Model):
    """A name that a card had, by which lists and records still find it."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="former_names")
    #: The normalized name.
    key = models.TextField(db_index=True)
    #: When the card lost it. Null if it was the name of a card that became one with this card.
    until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.key


class HistoryEntry(models.Model):
    dated = models.DateField(default=timezone.localdate)
    #: Each is a `CardDifference`, as a list.
    differences = models.JSONField(default=list)
    remark = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return "; ".join(map(str, self.changed)) or self.remark

    @property
    def changed(self) -> list[CardDifference]:
        return [CardDifference(*each) for each in self.differences]


class CardLogEntry(HistoryEntry):
    """A change to a card's printings, picture or bans. Its wordings are its versions."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="log")


class CarriedErratum(HistoryEntry):
    """An erratum that another hall made, and that came with its set's file. `remark` is why."""

    card = models.ForeignKey(Card, models.CASCADE, related_name="carried_errata")
    #: The number of the version that it made here. Null if the card came with the new wording.
    version = models.PositiveIntegerField(null=True)


class CardVersion(models.Model):
    """A card's wording until `ended_at`, which is the only field that ever changes."""

    class Reason(models.TextChoices):
        ISSUED = "issued"
        ERRATUM = "erratum"
        REPLACED = "replaced", "Took the place of a sample"
        SAMPLE = "sample", "The sample was revised"
        RECOMPILED = "recompiled", "Its text was read again"

    card = models.ForeignKey(Card, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    #: The game's own card, compiled, as JSON.
    data = models.TextField()
    reason = models.CharField(max_length=12, choices=Reason)
    note = models.TextField(blank=True)
    #: The date of publication, which may be before it was entered.
    dated = models.DateField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("card", "number", name="one_card_version_a_number"),
            models.UniqueConstraint("card", condition=Q(ended_at=None), name="one_present_version"),
        ]

    def __str__(self) -> str:
        return f"{self.card}, version {self.number}"


class PrintingQuerySet(models.QuerySet["Printing"]):
    def live(self) -> "PrintingQuerySet":
        return self.filter(removed_at=None)


class Printing(models.Model):
    """A card in a set. A released printing is ended and replaced, so that events keep theirs."""

    set = models.ForeignKey(CardSet, models.CASCADE, related_name="printings", db_index=False)
    #: The card's normalized name.
    key = models.TextField()
    card = models.ForeignKey(
        Card, models.CASCADE, null=True, related_name="printings", db_index=False
    )
    #: In a draft set, the card as it will be released.
    draft = models.TextField(blank=True)
    number = models.TextField(blank=True)
    rarity = models.CharField(max_length=30)
    kind = models.CharField(max_length=12, choices=[(k.value, k.value) for k in PrintingKind])
    #: A file's name under the uploads.
    image = models.CharField(max_length=80, blank=True)
    flavour_text = models.TextField(blank=True, default="")
    artist = models.TextField(blank=True, default="")
    added_at = models.DateTimeField(default=steady.now)
    removed_at = models.DateTimeField(null=True)

    objects = PrintingQuerySet.as_manager()

    class Meta:
        verbose_name = "card"
        indexes = [
            models.Index("set", "key", name="printings_of_a_set"),
            # Covers every column that `legal:` needs, so that search never reads the table.
            models.Index("card", "removed_at", "kind", "set", name="printings_of_a_card"),
            models.Index("image", name="printings_of_a_picture"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(card=None) ^ Q(draft=""), name="a_printing_is_draft_or_released"
            ),
            models.UniqueConstraint(
                "set", "key", "number", "rarity", "kind",
                condition=Q(removed_at=None), name="no_printing_twice",
            ),
        ]  # fmt: skip

    def __str__(self) -> str:
        if self.card:
            return self.card.name
        return decode_card(get_game(self.set.game), self.draft).name if self.draft else "A new card"

    @property
    def flavour(self) -> Flavour:
        return Flavour(self.flavour_text, self.artist)

    def as_value(self) -> PrintingData:
        """Return the number, rarity and kind, without the set."""
        kind = PrintingKind(self.kind)
        return PrintingData(number=self.number, rarity=self.rarity, kind=kind)


class Ruling(models.Model):
    card = models.ForeignKey(Card, models.CASCADE, related_name="rulings")
    dated = models.DateField(default=timezone.localdate)
    text = models.TextField(max_length=2000)

    class Meta:
        ordering = ("-dated", "-id")

    def __str__(self) -> str:
        return self.text


class Format(models.Model):
    """A format that the hall created, or its changes to the built-in format with this key."""

    game = models.CharField(max_length=20, choices=game_choices)
    key = models.SlugField(max_length=40, db_index=False, allow_unicode=True)
    name = models.CharField(max_length=60)
    kinds = models.JSONField(default=list)
    every_set = models.BooleanField(default=True)
    sets = models.ManyToManyField(CardSet, blank=True, related_name="formats")
    promos_in_total = models.PositiveSmallIntegerField(null=True, blank=True)
    #: No longer offered. Decks and events that name it still find it.
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ("game", "key")
        constraints = [models.UniqueConstraint("game", "key", name="one_format_a_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_built_in(self) -> bool:
        rules = get_game(self.game).deck_rules
        return rules is not None and any(format.key == self.key for format in rules.formats)


class FormatVersion(HistoryEntry):
    """A format as it was until `ended_at`, and what changed then. Events keep theirs."""

    game = models.CharField(max_length=20, choices=game_choices)
    key = models.SlugField(max_length=40, db_index=False, allow_unicode=True)
    #: A `FormatRules`, as JSON.
    rules = models.TextField()
    ended_at = models.DateTimeField()


class CardLimit(models.Model):
    format = models.ForeignKey(Format, models.CASCADE, related_name="limits")
    card = models.ForeignKey(Card, models.CASCADE, related_name="+")
    #: 0 is a ban.
    copies = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("format", "card", name="one_limit_a_card")]

    def __str__(self) -> str:
        return f"{self.copies} {self.card}"


class Upload(models.Model):
    """An uploaded card file, kept between the steps of its import."""

    class State(models.TextChoices):
        #: In these two states, work is pending.
        READING = "reading"
        IMPORTING = "importing"
        READ = "read"
        IMPORTED = "imported"

    game = models.CharField(max_length=20, choices=game_choices)
    code = models.CharField(max_length=MAX_CODE_LENGTH)
    set_name = models.CharField(max_length=120, blank=True)
    file_name = models.CharField(max_length=255)
    file = models.FileField(upload_to="card-imports")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    state = models.CharField(max_length=12, choices=State, default=State.READING)
    #: An `ImportChoices` and an `ImportSummary`, as JSON.
    choices = models.TextField(default="{}")
    summary = models.TextField(default="{}")
    note = models.TextField(blank=True)
    dated = models.DateField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    #: When the pending work was last requested or started.
    updated_at = models.DateTimeField(default=steady.now)

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("cards:upload", args=[self.pk])

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.READING, self.State.IMPORTING)
