import base64
import secrets
from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from hall import steady

MAX_URL_LENGTH = 500
MAX_LABEL_LENGTH = 60


class Feed(models.Model):
    """A single row. Changes are added under its lock, so they commit in the order of their ids."""

    #: The changes up to this id have been deleted, to bound the feed's size.
    forgotten = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return "The feed"


class Change(models.Model):
    """Something that happened in public. It holds numbers alone, and names are found on reading.

    It has no foreign key, since it outlives what it is about.
    """

    class Kind(models.TextChoices):
        EVENT_CREATED = "event.created"
        EVENT_CHANGED = "event.changed"
        EVENT_IMPORTED = "event.imported"
        EVENT_FINISHED = "event.finished"
        EVENT_REOPENED = "event.reopened"
        EVENT_DELETED = "event.deleted"
        ENTRY_ADDED = "entry.added"
        ENTRY_WAITING = "entry.waiting"
        ENTRY_ADMITTED = "entry.admitted"
        ENTRY_DROPPED = "entry.dropped"
        ENTRY_DISQUALIFIED = "entry.disqualified"
        ENTRY_REMOVED = "entry.removed"
        ROUND_PUBLISHED = "round.published"
        ROUND_CHANGED = "round.changed"
        ROUND_TAKEN_BACK = "round.taken_back"
        RESULT_CONFIRMED = "result.confirmed"
        RESULT_CORRECTED = "result.corrected"
        RESULT_WITHDRAWN = "result.withdrawn"
        ADVANCE_MADE = "advance.made"
        ADVANCE_UNDONE = "advance.undone"
        ANNOUNCEMENT_MADE = "announcement.made"

    RESULTS = (Kind.RESULT_CONFIRMED, Kind.RESULT_CORRECTED, Kind.RESULT_WITHDRAWN)

    kind = models.CharField(max_length=30, choices=Kind)
    event_id = models.PositiveBigIntegerField()
    at = models.DateTimeField(default=steady.now)
    round = models.PositiveSmallIntegerField(null=True)
    table = models.PositiveIntegerField(null=True)
    match_id = models.PositiveBigIntegerField(null=True)
    #: The ids of the entries that it is about. Those of a table are in turn order.
    entries = models.JSONField(default=list)
    #: The fields of a `Score`.
    score = models.JSONField(null=True)

    class Meta:
        ordering = ("id",)
        indexes = [models.Index(fields=["event_id", "id"], name="changes_by_event")]

    def __str__(self) -> str:
        return f"Change {self.pk}, {self.kind}"


def new_signing_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


class Webhook(models.Model):
    """A receiver of the feed. The changes after its `cursor` are its pending work."""

    class Style(models.TextChoices):
        STANDARD = "standard", "Signed JSON, for a bot or a script"
        DISCORD = "discord", "Pairings and results, for a Discord channel"

    url = models.CharField(max_length=MAX_URL_LENGTH)
    style = models.CharField(max_length=10, choices=Style, default=Style.STANDARD)
    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)
    secret = models.CharField(max_length=100, default=new_signing_secret)
    #: The only event that it is told of. It stays when that is deleted, and so is no foreign key.
    event_id = models.PositiveBigIntegerField(null=True)
    #: The only kinds of change that it is told of, or none for all.
    kinds = models.JSONField(default=list)
    paused = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    #: The id of the last change that it has been sent.
    cursor = models.PositiveBigIntegerField(default=0)
    #: How many messages of the next change it has been sent, if that takes several.
    part = models.PositiveSmallIntegerField(default=0)
    test_asked_at = models.DateTimeField(null=True)
    #: The steady time before which nothing is sent, after a failure.
    retry_at = models.DateTimeField(null=True)
    #: The steady time until which a sender has it. If that sender is killed, this runs out.
    held_until = models.DateTimeField(null=True)

    succeeded_at = models.DateTimeField(null=True)
    failing_since = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    #: Why the last try failed, in the hall's own words.
    problem = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return self.label or self.host

    @property
    def host(self) -> str:
        """The address without its path or password, either of which may be a secret."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def is_discord(self) -> bool:
        return self.style == self.Style.DISCORD

    @property
    def status(self) -> str:
        if self.paused:
            return "paused"
        return "failing" if self.failing_since else "working" if self.succeeded_at else "new"
