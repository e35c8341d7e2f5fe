"""The one short text that an event's staff are telling the room."""

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from files.names import clean_text
from hall.last_steps import atomic_with_last_steps
from matches.models import MAX_ANNOUNCEMENT
from matches.services.seating import show_announcement
from tournaments.access import require_staff
from tournaments.hooks import announcement_made
from tournaments.models import Event, Pairing
from tournaments.selectors.rounds import current_round, open_tables
from tournaments.services.changes import lock_event
from tournaments.services.versions import refresh_pages


@atomic_with_last_steps()
def announce(event_id: int, text: str, *, by: Actor) -> Event:
    """Show a text on every phone and the projector, in place of any earlier one."""
    event, text = lock_event(event_id), clean_text(text)
    require_staff(by, event, "make an announcement")
    if not 1 <= len(text) <= MAX_ANNOUNCEMENT:
        problem = f"An announcement has 1 to {MAX_ANNOUNCEMENT} characters, not {len(text)}."
        raise ValidationError({"text": problem})
    if text != event.announcement:
        set_announcement(event, text)
        audit.record(event, "announcement", f"Announced: {text}", by=by)
        announcement_made(event)
    return event


@atomic_with_last_steps()
def take_down_announcement(event_id: int, *, by: Actor) -> None:
    event = lock_event(event_id)
    require_staff(by, event, "take an announcement down")
    if event.announcement:
        set_announcement(event, "")
        audit.record(event, "announcement", "Took the announcement down.", by=by)


def set_announcement(event: Event, text: str) -> None:
    """Store the text, also at each table that a phone may show. The caller holds the lock."""
    if text == event.announcement:
        return
    event.announcement, event.announced_at = text, timezone.now() if text else None
    event.save(update_fields=["announcement", "announced_at"])
    in_use = Q(round=current_round(event)) | Q(pk__in=open_tables(event))
    tables = Pairing.objects.filter(in_use | Q(match__announcement__gt=""), round__event=event)
    show_announcement(list(tables.exclude(match=None).values_list("match", flat=True)), text)
    refresh_pages(event.pk)
