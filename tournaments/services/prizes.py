"""Notes which prizes have been handed out."""

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from accounts.sentences import sentence
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from tournaments.access import require_staff
from tournaments.models import Entry
from tournaments.selectors.prizes import prize_winners
from tournaments.services.changes import lock_entry, log_change


@atomic_with_last_steps()
def hand_out_prize(entry_id: int, *, by: Actor, given: bool = True, prize: str = "") -> Entry:
    """Tick or untick the prize that an entry's place is due. `prize` is the one that `by` saw."""
    entry = lock_entry(entry_id)
    require_staff(by, entry.event, "hand out prizes")
    due = _due(entry, prize) if given else ""
    if due != entry.prize_given:
        if given:
            text = sentence("Handed {} the prize: {}", entry, due)
        else:
            text = sentence("{} was not handed the prize after all: {}", entry, entry.prize_given)
        entry.prize_given = due
        entry.save(update_fields=["prize_given"])
        log_change(entry.event, "prize", text, by=by, to=[entry.pk])
    return entry


def _due(entry: Entry, seen: str) -> str:
    rows = prize_winners(entry.event)
    due = next((row.due for row in rows if row.placing.entry.pk == entry.pk), "")
    if seen and seen != due:
        raise Conflict(f"The places or the prizes have changed. {entry} is due {due or 'nothing'}.")
    if not due:
        raise ValidationError(f"The place of {entry} wins no prize.")
    return due
