"""Which events are in the room just now."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from hall.prepared import prepared
from tournaments.models import Event, Round

#: An event that has published no round for this long, such as a slow league, is not in the room.
QUIET_AFTER = timedelta(hours=24)
#: An event that is taking entries is in the room from this long before its start, and after it.
DOORS_OPEN = timedelta(hours=3)
MAX_PROJECTED = 8


def current_rounds() -> dict[int, tuple[str, str, int]]:
    """Return the name, the mode and the current round's id of each event under way in the room."""
    rounds = _recent_rounds(timezone.now() - QUIET_AFTER)
    return {event_id: (name, mode, round_id) for event_id, name, mode, round_id in rounds}


def events_in_the_room() -> list[int]:
    now = timezone.now()
    return [*current_rounds(), *_starting(now - DOORS_OPEN, now + DOORS_OPEN)][:MAX_PROJECTED]


@prepared
def _recent_rounds(since: datetime) -> QuerySet[Round, tuple[int, str, str, int]]:
    running = Event.objects.filter(status=Event.Status.RUNNING).values("pk")
    rounds = Round.objects.filter(event__in=running, published_at__gte=since)
    return rounds.order_by("event_id", "number").values_list(
        "event", "event__name", "event__mode", "pk"
    )


@prepared
def _starting(after: datetime, before: datetime) -> QuerySet[Event, int]:
    events = Event.objects.filter(status=Event.Status.OPEN, starts_at__gte=after)
    return events.filter(starts_at__lte=before).order_by("starts_at").values_list("pk", flat=True)
