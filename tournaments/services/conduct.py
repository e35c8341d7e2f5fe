from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import Player
from accounts.sentences import sentence
from accounts.services.bans import ban_player
from accounts.services.players import lock_history, lock_player
from files.names import clean_text
from hall.last_steps import atomic_with_last_steps
from tournaments.access import (
    duty_of,
    is_member,
    is_only_staff,
    require_not_playing,
    require_organiser,
    require_staff,
)
from tournaments.hooks import entry_status_changed
from tournaments.models import Entry, Event, JudgeCall, Member, Pairing, Penalty
from tournaments.selectors.rounds import current_round, open_table_of
from tournaments.services.changes import entry_ids_at, lock_entry, lock_pairing, log_change
from tournaments.services.entries import take_out_of_event
from tournaments.services.losses import apply_pending_losses

Kind = Penalty.Kind
EXPULSIONS = (Kind.DISQUALIFICATION, Kind.BAN)


@atomic_with_last_steps()
def call_judge(pairing_id: int, *, by: Actor) -> JudgeCall:
    pairing = _lock_own_table(pairing_id, by, "call a judge to it")
    call, new = pairing.calls.get_or_create(answered_at=None)
    if new:
        text = f"{pairing.round}, table {pairing.table}: called a judge."
        log_change(pairing.round.event, "call", text, by=by, to=entry_ids_at(pairing))
    return call


@atomic_with_last_steps()
def answer_call(pairing_id: int, *, by: Actor) -> None:
    """End a judge call, because a judge has come or is no longer needed."""
    pairing = _lock_own_table(pairing_id, by, "end its call")
    if pairing.calls.filter(answered_at=None).update(answered_at=timezone.now()):
        text = f"{pairing.round}, table {pairing.table}: the call is over."
        log_change(pairing.round.event, "call", text, by=by, to=entry_ids_at(pairing))


@atomic_with_last_steps()
def penalise(entry_id: int, kind: str, reason: str, *, by: Actor) -> Penalty:
    """Give a penalty. A loss applies at the entry's current table, or else at its next."""
    if kind == Kind.BAN:
        lock_history(list(Member.objects.filter(entry=entry_id).values_list("player", flat=True)))
    entry = lock_entry(entry_id)
    require_staff(by, entry.event, "give a penalty")
    if kind in EXPULSIONS:
        require_organiser(by, entry.event, "disqualify a player")
    _require_impartial(by, entry, open_table_of(entry), "give a penalty")
    penalty = _give_penalty(entry, kind, clean_text(reason), by)
    if kind == Kind.BAN:
        # A ban goes on to lock logins, so every player of a team is locked before the first.
        present = entry.members.filter(player__erased_at=None).order_by("player_id")
        for player in [lock_player(member.player_id) for member in present]:
            ban_player(player.pk, penalty.reason, by=by)
    return penalty


@atomic_with_last_steps()
def revoke_penalty(entry_id: int, penalty_id: int, *, by: Actor) -> None:
    """Delete a penalty. A result or a ban that it caused must be undone separately."""
    entry = lock_entry(entry_id)
    require_staff(by, entry.event, "revoke a penalty")
    penalty = entry.penalties.filter(pk=penalty_id).first()
    if penalty is None:
        return
    _require_impartial(by, entry, penalty.pairing or open_table_of(entry), "revoke a penalty")
    penalty.delete()
    if penalty.kind in EXPULSIONS:
        require_organiser(by, entry.event, "revoke a disqualification")
        if not entry.penalties.filter(kind__in=EXPULSIONS).exists():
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


def _give_penalty(entry: Entry, kind: str, reason: str, by: Actor) -> Penalty:
    event = entry.event
    penalty = Penalty(entry=entry, kind=kind, reason=reason, given_by=by.player)
    penalty.clean_fields(exclude=["pairing", "given_by"])
    penalty.save()
    log_change(event, "penalty", sentence("{}. {}", entry, penalty), by=by, to=[entry.pk])
    if kind in EXPULSIONS:
        take_out_of_event(entry, Entry.Status.DISQUALIFIED, by=by)
    if round := current_round(event):
        apply_pending_losses(round)
    return penalty


def _require_impartial(by: Actor, entry: Entry, table: Pairing | None, to: str) -> None:
    """Refuse staff who are in the entry or at its table, unless they are the only staff."""
    if table and table.match:
        require_not_playing(by, table, to)
    elif is_member(by, entry):
        if not is_only_staff(by, entry.event):
            raise PermissionDenied(f"This is your own entry, so another of the staff must {to}.")
        text = sentence("{} acted on their own entry, as the only staff, to {}.", by.player, to)
        log_change(entry.event, "own match", text, by=by, to=[entry.pk])


def _lock_own_table(pairing_id: int, by: Actor, to: str) -> Pairing:
    pairing = lock_pairing(pairing_id)
    seated = any(is_member(by, entry) for entry in pairing.entries)
    if not (seated or duty_of(by, pairing.round.event)):
        raise PermissionDenied(f"Only this table's players and the event's staff may {to}.")
    pairing.require_match_id()
    return pairing
