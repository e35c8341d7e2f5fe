"""Find the event, entry, round or table that a URL names, or raise Http404."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from hall.prepared import prepared
from tournaments.models import Entry, Event, Pairing, Round
from tournaments.selectors.rounds import with_details


def get_event(event_id: int) -> Event:
    if event := _event.first(event_id):
        return event
    raise Http404("There is no such event.")


@prepared
def _event(event_id: int) -> QuerySet[Event]:
    return Event.objects.filter(pk=event_id)


def get_entry(event_id: int, entry_id: int) -> Entry:
    entries = Entry.objects.select_related("event").prefetch_related("members")
    return get_object_or_404(entries, event=event_id, pk=entry_id)


def get_round(event_id: int, number: int) -> Round:
    return get_object_or_404(get_event(event_id).rounds, number=number)


def get_pairing(event_id: int, pairing_id: int) -> Pairing:
    pairings = with_details(Pairing.objects.filter(round__event=event_id))
    return get_object_or_404(pairings, pk=pairing_id)
