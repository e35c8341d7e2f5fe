"""Notes who has paid an event's entry fee. No money passes through the hall."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.actors import Actor
from accounts.sentences import sentence
from hall.last_steps import atomic_with_last_steps
from tournaments.access import require_scorekeeper
from tournaments.models import Entry
from tournaments.services.changes import lock_entry, log_change


@atomic_with_last_steps()
def mark_paid(entry_id: int, *, by: Actor, paid: bool = True) -> Entry:
    """Tick or untick an entry's fee, also after the finish."""
    entry = lock_entry(entry_id)
    require_scorekeeper(by, entry.event, "note who has paid")
    if paid and not entry.event.fee:
        raise ValidationError(f"{entry.event} has no entry fee. Give it one in its settings.")
    if paid != (entry.paid_at is not None):
        entry.paid_at = timezone.now() if paid else None
        entry.save(update_fields=["paid_at"])
        text = sentence("{} has paid." if paid else "{} has not paid after all.", entry)
        log_change(entry.event, "fee", text, by=by, to=[entry.pk])
    return entry
