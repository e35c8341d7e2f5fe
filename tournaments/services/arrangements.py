"""Sets an entry's sides, awarded byes and fixed table."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from accounts.sentences import sentence
from files.names import join_names
from hall.last_steps import atomic_with_last_steps
from hall.revisions import require_revision
from tournaments.access import require_member_or_organiser, require_organiser
from tournaments.models import Entry, Member, Structure
from tournaments.models.events import MAX_ROUNDS
from tournaments.services.changes import lock_entry, log_change
from tournaments.services.entries import clean_sides
from tournaments.services.sides import ensure_seatable

MAX_TABLE = 9999


@atomic_with_last_steps()
def choose_sides(entry_id: int, player_id: int, sides: Sequence[str], *, by: Actor) -> Member:
    """Set the factions or pantheons that a player can play, favourite first. Empty means any."""
    entry = lock_entry(entry_id)
    event, member = entry.event, get_member(entry, player_id)
    require_member_or_organiser(by, entry, "choose sides")
    if event.decks_closed:
        require_organiser(by, event, "change sides after the deadline")
    member.sides = clean_sides(event, sides)
    member.save(update_fields=["sides"])
    ensure_seatable(event, [entry])
    text = sentence("{} plays {}.", member, join_names(member.sides) or "any side")
    log_change(event, "sides", text, by=by, to=[entry.pk])
    return member


def arrangement_of(entry: Entry) -> dict[str, Any]:
    return {"awarded_byes": entry.awarded_byes, "fixed_table": entry.fixed_table}


@atomic_with_last_steps()
def arrange_entry(entry_id: int, *, by: Actor, revision: str = "", **changes: Any) -> Entry:
    """Set `awarded_byes`, `fixed_table` or both. They apply when a round is next paired."""
    entry = lock_entry(entry_id)
    event = entry.event
    require_organiser(by, event, "award byes and fix tables")
    event.ensure_unfinished()
    require_revision(revision, arrangement_of(entry))
    wanted = arrangement_of(entry) | changes
    byes, fixed_table = sorted(set(wanted["awarded_byes"])), wanted["fixed_table"]
    if byes and event.structure != Structure.SWISS:
        raise ValidationError({"awarded_byes": "Byes are awarded in Swiss rounds only."})
    if not all(1 <= number <= MAX_ROUNDS for number in byes):
        raise ValidationError({"awarded_byes": f"Rounds go from 1 to {MAX_ROUNDS}."})
    if fixed_table is not None:
        if not 1 <= fixed_table <= MAX_TABLE:
            raise ValidationError({"fixed_table": f"Tables go from 1 to {MAX_TABLE}."})
        if holder := event.entries.filter(fixed_table=fixed_table).exclude(pk=entry.pk).first():
            raise ValidationError({"fixed_table": f"Table {fixed_table} is kept for {holder}."})
    if (byes, fixed_table) != (entry.awarded_byes, entry.fixed_table):
        entry.awarded_byes, entry.fixed_table = byes, fixed_table
        entry.save(update_fields=["awarded_byes", "fixed_table"])
        rounds = join_names(byes) or "none"
        text = sentence("{}: byes in rounds {}; table {}.", entry, rounds, fixed_table or "any")
        log_change(event, "arrangement", text, by=by, to=[entry.pk])
    return entry


def get_member(entry: Entry, player_id: int) -> Member:
    for member in entry.members.all():
        if member.player_id == player_id:
            return member
    raise ValidationError(f"That player is not part of the entry {entry}.")
