"""Finds series, and their events."""

from django.core.exceptions import ValidationError
from django.db.models import Count, F, Max, Q, QuerySet
from django.shortcuts import get_object_or_404

from accounts.actors import Actor
from accounts.permissions import Permission
from files.names import clean_text, did_you_mean, normalize_name, similar_names
from hall.prepared import prepared
from series.models import Series, SeriesEvent
from tournaments.models import Event, StaffMember
from tournaments.selectors.events import events_with_size


def get_series(series_id: int) -> Series:
    return get_object_or_404(Series, pk=series_id)


def series_called(name: str) -> Series | None:
    return Series.objects.filter(key=normalize_name(name)).first()


def find_series(name: str) -> Series:
    """Return the series of this name, or refuse with the names that may have been meant."""
    if series := series_called(name):
        return series
    hint = did_you_mean(similar_names(name, Series.objects.values_list("name", flat=True)))
    raise ValidationError(f'There is no series called "{clean_text(name)[:100]}".{hint}')


def series_with_counts() -> QuerySet[Series]:
    """Return every series, the newest first."""
    return Series.objects.annotate(
        events=Count("parts"),
        finished=Count("parts", filter=Q(parts__event__status=Event.Status.FINISHED)),
        last_at=Max("parts__event__starts_at"),
    ).order_by("-id")


@prepared
def _part(event_id: int) -> QuerySet[SeriesEvent]:
    return SeriesEvent.objects.filter(event=event_id).select_related("series").defer("finishes")


def part_of(event: Event) -> SeriesEvent | None:
    return _part.first(event.pk)


def events_of(series: Series) -> QuerySet[Event]:
    """Return the series' events with their sizes, the latest first."""
    return events_with_size().filter(in_series__series=series).annotate(final=F("in_series__final"))


def latest_event(series: Series) -> Event | None:
    """Return the event from which the next one, or a final, takes its settings."""
    return Event.objects.filter(in_series__series=series, in_series__final=False).first()


def events_to_add(actor: Actor) -> QuerySet[Event]:
    """Return the events that the actor organises and that are in no series, the latest first."""
    free = Event.objects.filter(in_series=None)
    if actor.has_perm(Permission.MANAGE_EVENTS):
        return free
    return free.filter(staff__player=actor.player, staff__duty=StaffMember.Duty.ORGANISER)
