"""A round's clock, and each table's extension of it."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.actors import SYSTEM, Actor
from hall import steady
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from matches.models import Match, MatchGame, Result
from matches.services import time_calls
from matches.services.seating import lock_matches
from tournaments.access import require_not_playing, require_staff
from tournaments.models import Event, Pairing, Round
from tournaments.selectors.rounds import current_round, open_tables
from tournaments.services.changes import entry_ids_at, lock_pairing, lock_round, log_change
from tournaments.services.losses import apply_pending_losses

MAX_MINUTES = 1440


@atomic_with_last_steps()
def start_clock(round_id: int, *, by: Actor) -> Round:
    """Start the round's clock, and end any pause."""
    round = _lock_published_round(round_id, by)
    left, paused_at = round.time_left, round.paused_at
    if left is not None and not paused_at:
        return round
    if left is None and round.event.round_minutes:
        left = timedelta(minutes=round.event.round_minutes)
    if left is None and not paused_at:
        raise ValidationError("This event has no clock. Give it one in its settings.")
    round.ends_at, round.paused_at = None if left is None else steady.now() + left, None
    _save(round, "Started", by)
    if paused_at:
        for match_id in _matches_in_play(round):
            time_calls.resume_match(match_id, paused_at)
    return round


@atomic_with_last_steps()
def pause_clock(round_id: int, *, by: Actor) -> Round:
    """Stop the round's clock and those of its matches. Dealt matches have some in any round."""
    round = _lock_published_round(round_id, by)
    if (round.ends_at or round.event.online) and not round.paused_at:
        round.paused_at = steady.now()
        _save(round, "Paused", by)
        for match_id in _matches_in_play(round):
            time_calls.pause_match(match_id)
    return round


@atomic_with_last_steps()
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


@atomic_with_last_steps()
def extend_table(pairing_id: int, minutes: int, *, by: Actor) -> Pairing:
    """Add to this table's extra minutes, or take some off if `minutes` is negative."""
    pairing = lock_pairing(pairing_id)
    return set_extension(pairing_id, pairing.extra_minutes + minutes, by=by)


@atomic_with_last_steps()
def set_extension(pairing_id: int, minutes: int, *, by: Actor) -> Pairing:
    """Set how many extra minutes this table has in all."""
    pairing = lock_pairing(pairing_id)
    round, before = pairing.round, pairing.extra_minutes
    require_staff(by, round.event, "give a table more time")
    pairing.require_match_id()
    require_not_playing(by, pairing, "change its time")
    if not 0 <= minutes <= MAX_MINUTES:
        limit = f"An extension is 0 to {MAX_MINUTES} minutes in all"
        raise ValidationError({"minutes": f"{limit}, and this table has {before}."})
    if minutes != before:
        pairing.extra_minutes = minutes
        pairing.save(update_fields=["extra_minutes"])
        change = f"{minutes - before:+} minutes, which makes {minutes} extra"
        text = f"{round}, table {pairing.table}: {change}."
        log_change(round.event, "clock", text, by=by, to=entry_ids_at(pairing))
        _follow_clock(pairing)
    return pairing


def call_time_on_due_tables() -> int:
    """Make every recorded match in play follow its clock. Return how many changed."""
    timed = Round.objects.filter(event__status=Event.Status.RUNNING, ends_at__isnull=False)
    tables = Pairing.objects.filter(
        Q(match__result=None) | Q(match__mode=Match.Mode.DEALT), round__in=timed
    ).exclude(match__result__status=Result.Status.CONFIRMED)
    behind = _out_of_step(tables.select_related("round"))
    return sum(_lock_and_follow_clock(pairing.pk) for pairing in behind)


@atomic_with_last_steps()
def _lock_and_follow_clock(pairing_id: int) -> bool:
    try:
        pairing = lock_pairing(pairing_id)
    except Conflict:
        return False
    return _follow_clock(pairing)


def _follow_clock(pairing: Pairing) -> bool:
    """Call time at a table, or undo the call, as its clock says. The caller holds the lock."""
    round, match = pairing.round, pairing.match
    if match is None:
        return False
    if pairing.time_is_up:
        higher_seed = 0 if round.knockout else None  # A bracket seats the higher seed first.
        return time_calls.call_time(match.pk, favoured_side=higher_seed, by=SYSTEM)
    # A dealt match that ended on time goes on only if nothing rests on its result.
    if match.score and (round.event.finished or round != current_round(round.event)):
        return False
    if undone := time_calls.undo_time_call(match.pk, by=SYSTEM):
        apply_pending_losses(round)  # A game loss may have waited, with no game left to lose.
    return undone


def _out_of_step(tables: QuerySet[Pairing]) -> list[Pairing]:
    """Return the recorded tables where time is called and should not be, or the reverse."""
    games = MatchGame.objects.filter(match=OuterRef("match"))
    recorded = tables.filter(Exists(games)).annotate(called=Exists(games.exclude(last_turn=None)))
    return [pairing for pairing in recorded if pairing.called != pairing.time_is_up]


def _matches_in_play(round: Round) -> list[int]:
    """Return the round's open matches that have a game, since only a game has clocks."""
    recorded = Exists(MatchGame.objects.filter(match=OuterRef("match")))
    tables = open_tables(round.event).filter(round=round)
    # A game that is beginning holds its match, so it is seen once the lock is had.
    lock_matches(list(tables.values_list("match", flat=True)))
    return list(tables.filter(recorded).values_list("match", flat=True))


def _lock_published_round(round_id: int, by: Actor) -> Round:
    round = lock_round(round_id)
    require_staff(by, round.event, "run the clock")
    if not round.published:
        raise ValidationError("Publish the round before you start its clock.")
    return round


def _save(round: Round, verb: str, by: Actor) -> None:
    round.save(update_fields=["ends_at", "paused_at"])
    log_change(round.event, "clock", f"{verb} the clock of round {round.number}.", by=by)
    for pairing in _out_of_step(round.pairings.all()):
        _follow_clock(pairing)
