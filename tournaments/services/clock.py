from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from accounts.actors import SYSTEM, Actor
from hall.errors import Conflict
from matches.services.endings import call_time
from tournaments.access import require_staff
from tournaments.models import Pairing, Round
from tournaments.services.changes import entry_ids_at, lock_pairing, lock_round, log_change

MAX_MINUTES = 1440


@transaction.atomic
def start_clock(round_id: int, *, by: Actor) -> Round:
    """Start the round's clock, or resume it after a pause."""
    round = _lock_published_round(round_id, by)
    left = round.time_left
    if left is None and not round.event.round_minutes:
        raise ValidationError("This event has no clock. Give it one in its settings.")
    if left is None or round.paused_at:
        left = timedelta(minutes=round.event.round_minutes) if left is None else left
        round.ends_at, round.paused_at = timezone.now() + left, None
        _save(round, "Started", by)
    return round


@transaction.atomic
def pause_clock(round_id: int, *, by: Actor) -> Round:
    round = _lock_published_round(round_id, by)
    if round.ends_at and not round.paused_at:
        round.paused_at = timezone.now()
        _save(round, "Paused", by)
    return round


@transaction.atomic
def adjust_clock(round_id: int, minutes: int, *, by: Actor) -> Round:
    """Give every table more time, or less if `minutes` is negative."""
    round = _lock_published_round(round_id, by)
    if round.ends_at is None:
        raise ValidationError("Start the clock first.")
    if abs(minutes) > MAX_MINUTES:
        raise ValidationError(f"The clock moves by at most {MAX_MINUTES} minutes.")
    round.ends_at += timedelta(minutes=minutes)
    _save(round, f"Put {minutes:+} minutes on", by)
    return round


@transaction.atomic
def extend_table(pairing_id: int, minutes: int, *, by: Actor) -> Pairing:
    """Set how many extra minutes this table has."""
    pairing = lock_pairing(pairing_id)
    round = pairing.round
    require_staff(by, round.event, "give a table more time")
    pairing.require_match_id()
    if not 0 <= minutes <= MAX_MINUTES:
        raise ValidationError({"minutes": f"An extension is 0 to {MAX_MINUTES} minutes."})
    if minutes != pairing.extra_minutes:
        pairing.extra_minutes = minutes
        pairing.save(update_fields=["extra_minutes"])
        text = f"{round}, table {pairing.table}: {minutes} extra minutes."
        log_change(round.event, "clock", text, by=by, to=entry_ids_at(pairing))
    return pairing


def call_time_on_due_tables() -> int:
    """Start the last turns of each recorded game whose table has run out of time."""
    recorded = Pairing.objects.filter(
        time_called=False,
        round__ends_at__lte=timezone.now(),
        round__paused_at=None,
        match__result=None,
        match__games__isnull=False,
    )
    return sum(_call_time(pk) for pk in set(recorded.values_list("pk", flat=True)))


@transaction.atomic
def _call_time(pairing_id: int) -> bool:
    try:
        pairing = lock_pairing(pairing_id)
    except Conflict:
        return False
    left = pairing.time_left
    if pairing.time_called or pairing.match_id is None or left is None or left > timedelta():
        return False
    # In a bracket the higher seed is side 0, and wins a tie.
    call_time(pairing.match_id, decisive=pairing.round.knockout, favoured_side=0, by=SYSTEM)
    pairing.time_called = True
    pairing.save(update_fields=["time_called"])
    return True


def _lock_published_round(round_id: int, by: Actor) -> Round:
    round = lock_round(round_id)
    require_staff(by, round.event, "run the clock")
    if not round.published:
        raise ValidationError("Publish the round before you start its clock.")
    return round


def _save(round: Round, verb: str, by: Actor) -> None:
    round.save(update_fields=["ends_at", "paused_at"])
    log_change(round.event, "clock", f"{verb} the clock of round {round.number}.", by=by)
