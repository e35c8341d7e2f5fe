"""Moves a duplicate player's entries and duties, and makes one entry of two in the same event."""

from itertools import count

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone

from accounts import audit
from accounts.actors import SYSTEM
from accounts.models import Player
from accounts.selectors import first_unused_name
from accounts.sentences import sentence
from matches.models import Seat
from tournaments.hooks import entry_status_changed
from tournaments.models import (
    DeckCheck,
    Entry,
    JudgeCall,
    Member,
    MergedEntry,
    Pairing,
    Penalty,
    StaffMember,
)
from tournaments.selectors.rounds import open_table_of, with_details
from tournaments.services.changes import lock_entry, log_change
from tournaments.services.entries import (
    assign_missed_rounds,
    delete_entry,
    has_played,
    promote_from_waiting_list,
    take_out_of_event,
)
from tournaments.services.sides import ensure_seatable
from tournaments.services.versions import refresh_pages


def merge_entries(kept: Player, duplicate: Player) -> None:
    for member in Member.objects.filter(player=duplicate).order_by("event_id"):
        entry = lock_entry(member.entry_id)
        twin = entry.event.members.filter(player=kept).first()
        survivor = _merge_members(twin, member) if twin else member
        Member.objects.filter(pk=survivor.pk).update(player=kept)
        text = sentence("{} is now {}.", duplicate, kept)
        if twin:
            log_change(entry.event, "entry", text, by=SYSTEM)
        else:
            # Places belong to entries, so a regular's many events need not be ranked again.
            audit.record(entry.event, "entry", text, by=SYSTEM)
            refresh_pages(entry.event_id)
        promote_from_waiting_list(entry.event, by=SYSTEM)
    duties = StaffMember.objects.filter(player=duplicate)
    for staff in duties:
        own, _ = staff.event.staff.get_or_create(player=kept, defaults={"duty": staff.duty})
        if staff.duty == StaffMember.Duty.ORGANISER:
            StaffMember.objects.filter(pk=own.pk).update(duty=staff.duty)
    duties.delete()
    Penalty.objects.filter(given_by=duplicate).update(given_by=kept)
    JudgeCall.objects.filter(claimed_by=duplicate).update(claimed_by=kept)
    DeckCheck.objects.filter(judge=duplicate).update(judge=kept)


def _merge_members(first: Member, second: Member) -> Member:
    """Merge one person's two entries in an event, and return the member that is kept."""
    event = first.event
    spare, survivor = sorted((first, second), key=lambda member: _claim_to_stay(member.entry))
    if _came_to_a_table(spare.entry):
        raise ValidationError(f"{first} and {second} both played in {event}, so are two people.")
    if table := open_table_of(spare.entry):
        raise ValidationError(
            f"{spare} is seated at {str(table).lower()} of {event}. Enter the no-show there first."
        )
    if first.entry == second.entry or (event.team_size > 1 and not has_played(spare.entry)):
        raise ValidationError(f"{first} and {second} are both in {event}. Remove one team first.")
    spare.decks.exclude(version__in=survivor.decks.values("version")).update(member=survivor)
    survivor.sides = survivor.sides or spare.sides
    survivor.save(update_fields=["sides"])
    _hand_over(spare.entry, survivor.entry)
    if not (event.finished or survivor.entry.has_left):
        ensure_seatable(event, [survivor.entry])
    if has_played(spare.entry):
        _leave_to_no_show(spare)
    else:
        delete_entry(spare.entry)
    return survivor


def _claim_to_stay(entry: Entry) -> tuple[bool, ...]:
    seated = open_table_of(entry) is not None
    return _came_to_a_table(entry), seated, has_played(entry), entry.active, not _tables(entry)


def _tables(entry: Entry) -> list[Pairing]:
    return list(with_details(Pairing.objects.filter(places__entry=entry).exclude(match=None)))


def _came_to_a_table(entry: Entry) -> bool:
    """Return whether the entry has a recorded game, or any result but a loss by forfeit."""
    for table in _tables(entry):
        assert table.match is not None
        if table.match.games.filter(awarded=False).exists():
            return True
        score = table.match.result.score if table.match.result else None
        if score and (not score.forfeit or table.entries.index(entry) in score.leaders):
            return True
    return False


def _hand_over(spare: Entry, survivor: Entry) -> None:
    """Give the surviving entry the other's page, check-in, payment and penalties."""
    MergedEntry.objects.filter(into=spare).update(into=survivor)
    MergedEntry.objects.update_or_create(pk=spare.pk, defaults={"into": survivor})
    if spare.event.team_size == 1:
        # A loss that was applied at a table stays with that table's result.
        spare.penalties.filter(Q(pairing=None) | Q(pairing__match=None)).update(entry=survivor)
    survivor.checked_in |= spare.checked_in
    survivor.paid_at = survivor.paid_at or spare.paid_at
    seeds = [seed for seed in (survivor.starting_seed, spare.starting_seed) if seed]
    survivor.starting_seed = min(seeds, default=None)
    # The name that was dropped for not coming has turned out to be here.
    came_after_all = spare.active and not (survivor.seed or _came_to_a_table(survivor))
    if came_after_all and survivor.status == Entry.Status.DROPPED:
        survivor.status, survivor.out_after = Entry.Status.ACTIVE, None
        entry_status_changed(survivor.event_id, [survivor.pk], survivor.status)
    survivor.prize_given = survivor.prize_given or spare.prize_given
    handed = ["checked_in", "paid_at", "prize_given", "status", "out_after", "starting_seed"]
    survivor.save(update_fields=handed)
    if came_after_all:
        assign_missed_rounds(survivor.event, [survivor])


def _leave_to_no_show(member: Member) -> None:
    """Put a nameless player in the member's place, so that opponents keep their results."""
    entry = member.entry
    name = first_unused_name(f"No-show {n}" for n in count(entry.pk))
    nobody = Player.objects.create(name=name, erased_at=timezone.now())
    seats = Seat.objects.filter(player=member.player, match__pairing__places__entry=entry)
    seats.update(player=nobody, deck=None)
    member.decks.all().delete()
    Member.objects.filter(pk=member.pk).update(player=nobody, sides=[])
    handed_over = {"fixed_table": None, "starting_seed": None, "paid_at": None, "prize_given": ""}
    Entry.objects.filter(pk=entry.pk).update(**handed_over)
    if not entry.has_left:
        take_out_of_event(entry, Entry.Status.DROPPED, by=SYSTEM)
