"""Two players turn out to be one person."""

from django.core.exceptions import ValidationError

from accounts.actors import SYSTEM
from accounts.models import Player
from tournaments.models import Member, Penalty, Staff
from tournaments.services.changes import locked_entry, note
from tournaments.services.entries import erase, fill_places, has_played


def hand_over_entries(kept: Player, duplicate: Player) -> None:
    for member in Member.objects.filter(player=duplicate).order_by("event_id"):
        entry = locked_entry(member.entry_id)
        twin = entry.event.members.filter(player=kept).first()
        survivor = _one_of(twin, member) if twin else member
        Member.objects.filter(pk=survivor.pk).update(player=kept)
        note(entry.event, "entry", f"{duplicate} is now {kept}.", by=SYSTEM)
        fill_places(entry.event, by=SYSTEM)
    duties = Staff.objects.filter(player=duplicate)
    for staff in duties:
        own, _ = staff.event.staff.get_or_create(player=kept, defaults={"duty": staff.duty})
        if staff.duty == Staff.Duty.ORGANISER:
            Staff.objects.filter(pk=own.pk).update(duty=staff.duty)
    duties.delete()
    Penalty.objects.filter(given_by=duplicate).update(given_by=kept)


def _one_of(first: Member, second: Member) -> Member:
    """Both are in one event, as when a name was pasted and its owner also joined by phone."""
    event = first.event
    ranked = sorted((first, second), key=lambda m: (has_played(m.entry), m.entry.active))
    spare, survivor = ranked
    if has_played(spare.entry):
        raise ValidationError(f"{first} and {second} both played in {event}, so are two people.")
    if event.team_size > 1:
        raise ValidationError(f"{first} and {second} are both in {event}. Remove one team first.")
    spare.decks.exclude(version__in=survivor.decks.values("version")).update(member=survivor)
    spare.entry.penalties.update(entry=survivor.entry)
    survivor.sides = survivor.sides or spare.sides
    survivor.save(update_fields=["sides"])
    survivor.entry.checked_in |= spare.entry.checked_in
    survivor.entry.save(update_fields=["checked_in"])
    erase(spare.entry)
    return survivor
