"""Seeds an event by hand."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from accounts.sentences import joined, sentence
from hall.last_steps import atomic_with_last_steps
from hall.revisions import require_revision
from tournaments.access import require_organiser
from tournaments.models import Entry, Event
from tournaments.selectors.events import entries_of
from tournaments.selectors.field import playing_entries
from tournaments.selectors.seeding import starting_seeds
from tournaments.services.changes import lock_event, log_change
from tournaments.services.previews import remove_preview
from tournaments.services.rounds import pair_again
from tournaments.services.versions import NOBODY


def seeding_of(event: Event) -> dict[str, Any]:
    return {"entries": starting_seeds(event)}


@atomic_with_last_steps()
def seed_entries(event_id: int, entries: Sequence[int], *, by: Actor, revision: str = "") -> None:
    """Make these the seeds, best first, and pair any preview again. The rest draw lots."""
    event = lock_event(event_id)
    require_organiser(by, event, "seed it")
    if event.started_at:
        raise ValidationError("Round 1 is published, so the seeds are fixed. Take it back first.")
    require_revision(revision, seeding_of(event))
    found = entries_of(event).in_bulk()
    if len(found.keys() & set(entries)) < len(entries):
        raise ValidationError({"entries": "Seed only this event's entries, each at most once."})
    if list(entries) == starting_seeds(event):
        return
    event.entries.update(starting_seed=None)
    seeded = [Entry(pk=pk, starting_seed=seed) for seed, pk in enumerate(entries, 1)]
    Entry.objects.bulk_update(seeded, ["starting_seed"], batch_size=500)
    names = joined(", ", [found[pk] for pk in entries]) if entries else "nobody"
    log_change(event, "seeding", sentence("Seeded {}.", names), by=by, to=NOBODY)
    if preview := event.rounds.first():
        if playing_entries(event).count() > 1:
            pair_again(preview.pk, by=by)
        else:
            remove_preview(event)
