"""A table's call for a judge: it waits, a judge claims it, and it is answered."""

from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.actors import Actor
from accounts.models import Player
from accounts.sentences import Sentence, sentence
from hall.errors import Conflict, Question
from hall.last_steps import atomic_with_last_steps
from tournaments.access import (
    is_judge,
    is_member,
    require_judge,
    require_not_playing,
    require_staff,
)
from tournaments.models import Event, JudgeCall, Pairing
from tournaments.selectors.calls import open_call_at
from tournaments.selectors.rounds import current_round
from tournaments.services.changes import entry_ids_at, lock_pairing, log_change
from tournaments.services.versions import refresh_pages


@atomic_with_last_steps()
def call_judge(pairing_id: int, *, by: Actor) -> JudgeCall:
    pairing = _lock_table(pairing_id, by, require_staff, "call a judge to another's table")
    pairing.round.event.ensure_unfinished()
    if not (pairing.in_play or pairing.round == current_round(pairing.round.event)):
        raise ValidationError(f"{pairing.round} is over. Call from your table in this round.")
    call, new = pairing.calls.get_or_create(answered_at=None)
    if new:
        _log(pairing, "called a judge", by)
    return call


@atomic_with_last_steps()
def claim_call(pairing_id: int, *, by: Actor, take_from: int | None = None) -> JudgeCall:
    """Go to a call. One that another judge has is taken only if `take_from` is their id."""
    pairing = lock_pairing(pairing_id)
    require_judge(by, pairing.round.event, "take a call")
    judge = by.require_login("take a call").player
    if (call := open_call_at(pairing.pk)) is None:
        raise Conflict(f"{pairing} no longer needs a judge.")
    if (holder := call.claimed_by) == judge:
        return call
    require_not_playing(by, pairing, "take its call")
    if holder and holder.pk != take_from:
        raise Question(
            f"{holder} has taken the call at table {pairing.table}.", take_from=holder.pk
        )
    call.claimed_by = judge
    call.save(update_fields=["claimed_by"])
    _log(pairing, sentence("took the call over from {}", holder) if holder else "took the call", by)
    return call


@atomic_with_last_steps()
def hand_back_call(pairing_id: int, *, by: Actor) -> None:
    """Let a call that the actor has claimed wait for another judge."""
    pairing = lock_pairing(pairing_id)
    require_judge(by, pairing.round.event, "hand a call back")
    call = open_call_at(pairing.pk)
    if call is None or call.claimed_by is None:
        return
    if call.claimed_by != by.player:
        raise Conflict(f"{call.claimed_by} has the call at table {pairing.table}.")
    call.claimed_by = None
    call.save(update_fields=["claimed_by"])
    _log(pairing, "handed the call back", by)


@atomic_with_last_steps()
def answer_call(pairing_id: int, *, by: Actor) -> None:
    """End a judge call, because a judge has come or is no longer needed."""
    pairing = _lock_table(pairing_id, by, require_judge, "end another table's call")
    if pairing.calls.filter(answered_at=None).update(answered_at=timezone.now()):
        _log(pairing, "the call is over", by)


def close_calls(event: Event) -> None:
    """End every call, as a round or the event is over. The caller refreshes every seat."""
    calls = JudgeCall.objects.filter(pairing__round__event=event, answered_at=None)
    calls.update(answered_at=timezone.now())


def hand_back_calls_of(player: Player, event: Event) -> None:
    """Let the calls that a player has claimed wait again, if they no longer judge the event."""
    calls = JudgeCall.objects.filter(pairing__round__event=event, answered_at=None)
    held = calls.filter(claimed_by=player)
    if held.exists() and not is_judge(Actor.of(player), event):
        held.update(claimed_by=None)
        refresh_pages(event.pk)


def forget_claims_of(player: Player) -> None:
    """Take a deleted account off every call. Those that are open wait again."""
    calls = JudgeCall.objects.filter(claimed_by=player)
    events = set(calls.filter(answered_at=None).values_list("pairing__round__event", flat=True))
    calls.update(claimed_by=None)
    for event_id in events:
        refresh_pages(event_id)


def _lock_table(
    pairing_id: int, by: Actor, require: Callable[[Actor, Event, str], None], to: str
) -> Pairing:
    """Lock a table for one of its players, or for anyone else whom `require` admits."""
    pairing = lock_pairing(pairing_id)
    if not any(is_member(by, entry) for entry in pairing.entries):
        require(by, pairing.round.event, to)
    pairing.require_match_id()
    return pairing


def _log(pairing: Pairing, what: Sentence | str, by: Actor) -> None:
    text = sentence("{}, table {}: {}.", pairing.round, pairing.table, what)
    log_change(pairing.round.event, "call", text, by=by, to=entry_ids_at(pairing))
