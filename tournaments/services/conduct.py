"""Gives and revokes penalties."""

from django.core.exceptions import PermissionDenied, ValidationError

from accounts.actors import Actor
from accounts.models import Player
from accounts.sentences import sentence
from accounts.services.bans import ban_player
from accounts.services.players import lock_history, lock_player
from files.names import clean_text
from hall.last_steps import atomic_with_last_steps
from tournaments.access import (
    is_member,
    is_only_judge,
    require_judge,
    require_not_playing,
    require_organiser,
)
from tournaments.hooks import entry_status_changed
from tournaments.models import Entry, Event, Infraction, Member, Pairing, Penalty
from tournaments.selectors.rounds import current_round, open_table_of
from tournaments.services.changes import lock_entry, log_change
from tournaments.services.entries import take_out_of_event
from tournaments.services.losses import apply_pending_losses

Kind = Penalty.Kind


@atomic_with_last_steps()
def penalise(
    entry_id: int, kind: str, reason: str = "", *, by: Actor, infraction: int | None = None
) -> Penalty:
    """Give a penalty for an infraction, by its id, or for a reason, or both.

    A loss applies at the entry's current table, or else at its next.
    """
    if kind == Kind.BAN:
        lock_history(list(Member.objects.filter(entry=entry_id).values_list("player", flat=True)))
    entry = lock_entry(entry_id)
    require_judge(by, entry.event, "give a penalty")
    if kind in Penalty.EXPULSIONS:
        require_organiser(by, entry.event, "disqualify a player")
    _require_impartial(by, entry, open_table_of(entry), "give a penalty")
    listed = Infraction.objects.filter(pk=infraction, retired=False).first() if infraction else None
    if infraction and listed is None:
        raise ValidationError({"infraction": "That is not on the hall's list of infractions."})
    if not (listed or clean_text(reason)):
        raise ValidationError({"reason": "Choose an infraction, or give a reason."})
    penalty = _give_penalty(entry, kind, clean_text(reason), by, listed)
    if kind == Kind.BAN:
        # A ban goes on to lock logins, so every player of a team is locked before the first.
        present = entry.members.filter(player__erased_at=None).order_by("player_id")
        for player in [lock_player(member.player_id) for member in present]:
            ban_player(player.pk, penalty.reason or penalty.infraction_name, by=by)
    return penalty


@atomic_with_last_steps()
def revoke_penalty(entry_id: int, penalty_id: int, *, by: Actor) -> None:
    """Delete a penalty. A result or a ban that it caused must be undone separately."""
    entry = lock_entry(entry_id)
    require_judge(by, entry.event, "revoke a penalty")
    penalty = entry.penalties.filter(pk=penalty_id).first()
    if penalty is None:
        return
    _require_impartial(by, entry, penalty.pairing or open_table_of(entry), "revoke a penalty")
    penalty.delete()
    if penalty.kind in Penalty.EXPULSIONS:
        require_organiser(by, entry.event, "revoke a disqualification")
        if not entry.penalties.filter(kind__in=Penalty.EXPULSIONS).exists():
            entry.status = Entry.Status.DROPPED
            entry.save(update_fields=["status"])
            entry_status_changed(entry.event_id, [entry.pk], entry.status)
    log_change(
        entry.event, "penalty", sentence("Revoked for {}: {}", entry, penalty), by=by, to=[entry.pk]
    )


def disqualify_banned_player(player: Player, by: Actor) -> None:
    """Disqualify a player who is banned from the hall from every unfinished event."""
    entries = Entry.objects.filter(members__player=player).order_by("event_id")
    for pk in entries.exclude(event__status=Event.Status.FINISHED).values_list("pk", flat=True):
        entry = lock_entry(pk)
        if not entry.has_left:
            # The ban's own reason is not for the staff of every event, or for a partner.
            _give_penalty(entry, Kind.BAN, "Banned from the hall.", by)


def _give_penalty(
    entry: Entry, kind: str, reason: str, by: Actor, infraction: Infraction | None = None
) -> Penalty:
    event, round = entry.event, current_round(entry.event)
    penalty = Penalty(
        entry=entry,
        kind=kind,
        infraction=infraction,
        infraction_name=infraction.name if infraction else "",
        reason=reason,
        given_by=by.player,
        given_in=round.number if round else None,
    )
    penalty.clean_fields(exclude=["infraction", "pairing", "given_by"])
    penalty.save()
    log_change(event, "penalty", sentence("{}. {}", entry, penalty), by=by, to=[entry.pk])
    if kind in Penalty.EXPULSIONS:
        take_out_of_event(entry, Entry.Status.DISQUALIFIED, by=by)
    if round:
        apply_pending_losses(round)
    return penalty


def _require_impartial(by: Actor, entry: Entry, table: Pairing | None, to: str) -> None:
    """Refuse staff who are in the entry or at its table, unless nobody else judges."""
    if table and table.match:
        require_not_playing(by, table, to)
    elif is_member(by, entry):
        if not is_only_judge(by, entry.event):
            raise PermissionDenied(f"This is your own entry, so another of the staff must {to}.")
        text = sentence("{} acted on their own entry, as the only staff, to {}.", by.player, to)
        log_change(entry.event, "own match", text, by=by, to=[entry.pk])
