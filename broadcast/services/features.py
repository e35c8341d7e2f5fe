"""Chooses each round's feature match, and the table at which the camera stands."""

from typing import Any

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from accounts.sentences import joined, sentence
from broadcast.models import Broadcast, FeaturePeriod
from hall import steady
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from matches.services.seating import lock_matches
from tournaments.access import require_staff
from tournaments.models import Pairing
from tournaments.services.changes import entry_ids_at, lock_event, lock_pairing, log_change
from tournaments.services.moving import move_table
from tournaments.services.staleness import TABLES, ensure_unchanged
from tournaments.services.versions import NOBODY

#: The action of this app's lines in an event's log.
STREAM = "stream"


@atomic_with_last_steps()
def set_up_stream(event_id: int, *, by: Actor, **changes: Any) -> Broadcast:
    """Set `mirrored`, or the `camera_table` that feature matches move to from now on, or both."""
    event = lock_event(event_id)
    require_staff(by, event, "set up its stream")
    broadcast, _ = Broadcast.objects.get_or_create(event=event)
    if any(getattr(broadcast, name) != value for name, value in changes.items()):
        for name, value in changes.items():
            setattr(broadcast, name, value)
        broadcast.full_clean()
        broadcast.save()
        table, side = broadcast.camera_table or "none", "right" if broadcast.mirrored else "left"
        text = f"The camera's table: {table}. The overlay has the first side on the {side}."
        log_change(event, STREAM, text, by=by, to=NOBODY)
    return broadcast


@atomic_with_last_steps()
def feature_table(
    pairing_id: int, *, by: Actor, move: bool = True, seen: int | None = None
) -> Pairing | None:
    """Make a table its round's feature match, and `move` it to the camera's table if there is one.

    Return the table that had to make way, with its new number.
    """
    pairing = lock_pairing(pairing_id)
    round, event = pairing.round, pairing.round.event
    require_staff(by, event, "choose the feature match")
    event.ensure_unfinished()
    if pairing.table is None:
        raise ValidationError("Nobody plays there, so it cannot be the feature match.")
    broadcast, _ = Broadcast.objects.get_or_create(event=event)
    camera = broadcast.camera_table if move else None
    if pairing.featured and camera in (None, pairing.table):
        return None
    ensure_unchanged(event, seen, TABLES, f"{pairing} was not featured")
    former = round.pairings.filter(featured=True).exclude(pk=pairing.pk).first()
    at_camera = round.pairings.filter(table=camera).first() if camera else None
    _redraw_tables(pairing, former, at_camera)
    if pairing.score:
        raise Conflict(f"{pairing} has its result. Choose a table that is still playing.")
    if event.rounds.filter(number__gt=round.number).exclude(published_at=None).exists():
        raise Conflict(f"{round} is over. Choose a table of the round that is being played.")
    if former:
        _mark(former, featured=False, by=by)
    if not pairing.featured:
        _mark(pairing, featured=True, by=by)
    return move_table(pairing, camera, by=by) if camera else None


@atomic_with_last_steps()
def unfeature_table(pairing_id: int, *, by: Actor) -> None:
    """Take a table off the stream. Its players stay where they sit."""
    pairing = lock_pairing(pairing_id)
    require_staff(by, pairing.round.event, "choose the feature match")
    if pairing.featured:
        _redraw_tables(pairing)
        _mark(pairing, featured=False, by=by)


def _redraw_tables(*pairings: Pairing | None) -> None:
    """Lock these tables' matches, all at once. Their open pages say whether casters see them."""
    for match in lock_matches([p.match_id for p in pairings if p and p.match_id]):
        match.touch()


def _mark(pairing: Pairing, *, featured: bool, by: Actor) -> None:
    round = pairing.round
    pairing.featured = featured
    pairing.save(update_fields=["featured"])
    if featured:
        FeaturePeriod.objects.create(pairing=pairing, event=round.event)
    else:
        FeaturePeriod.objects.filter(pairing=pairing, ended_at=None).update(ended_at=steady.now())
    names, verb = joined(" v ", pairing.entries), "is" if featured else "is no longer"
    text = sentence("Round {}: {} {} the feature match.", round.number, names, verb)
    to = entry_ids_at(pairing) if round.published else NOBODY
    log_change(round.event, STREAM, text, by=by, to=to)
