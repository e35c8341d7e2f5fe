from django.db import models

from tournaments.models.entries import Entry
from tournaments.models.events import Event


class Place(models.Model):
    """How an entry did in a finished event. It is derived, and only `services/places.py` writes it.

    An entry that is not in the standings, such as one on the waiting list, has none.
    """

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="place")
    event = models.ForeignKey(Event, models.CASCADE, related_name="final_places")
    #: From 1. Those who got furthest in an undecided bracket share one.
    place = models.PositiveSmallIntegerField()
    #: How many entries have a place in the event.
    out_of = models.PositiveSmallIntegerField()
    champion = models.BooleanField()
    #: The match points in the standings. In a knockout, which has none, those of its matches.
    points = models.PositiveSmallIntegerField()
    #: The matches, with byes and with the cut.
    wins = models.PositiveSmallIntegerField()
    losses = models.PositiveSmallIntegerField()
    draws = models.PositiveSmallIntegerField()
    #: False for a no-show, whose every round was a loss by forfeit.
    played = models.BooleanField()
    disqualified = models.BooleanField()

    class Meta:
        ordering = ("place", "entry_id")

    def __str__(self) -> str:
        return f"{self.place} of {self.out_of}"
