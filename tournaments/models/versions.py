"""The numbers that an event's pages poll. They change only in `services/versions.py`."""

from django.db import models

from hall import steady
from tournaments.models.events import Event


class EventVersion(models.Model):
    """Counts an event's changes. It has a row of its own, since a result locks no event."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    number = models.PositiveBigIntegerField(default=0)
    #: The number of the last change that every seat page shows.
    for_everyone = models.PositiveBigIntegerField(default=0)
    #: The number of the last change that was more than a table's result.
    beyond_results = models.PositiveBigIntegerField(default=0)
    #: While results pour in, the polls of a long list stay at this number until `lists_due_at`.
    for_lists = models.PositiveBigIntegerField(default=0)
    lists_due_at = models.DateTimeField(default=steady.now)
    #: Whether the event is finished, with its places stored. A result finds that out here, under
    #: the one lock that it shares with finishing.
    has_places = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Version {self.number}"


class EntryVersion(models.Model):
    """The event's number at the last change to one entry or to its table."""

    #: It is no foreign key, since the entry's removal is a change too.
    entry_id = models.PositiveBigIntegerField(primary_key=True)
    event = models.ForeignKey(Event, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveBigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["event", "number"], name="entries_by_version")]

    def __str__(self) -> str:
        return f"Version {self.number} of entry {self.entry_id}"
