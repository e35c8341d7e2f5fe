"""Pairs a round as a preview, publishes it, and takes it back."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.actors import Actor
from files.names import join_names
from hall import steady
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from tournaments.access import require_organiser, require_other_organiser, require_scorekeeper
from tournaments.hooks import round_published, round_taken_back
from tournaments.models import Event, Pairing, Round, Structure
from tournaments.models.events import MAX_ROUNDS
from tournaments.selectors.events import last_change
from tournaments.selectors.field import playing_entries
from tournaments.selectors.manual_cards import MANUAL_CARDS_ADVICE, manual_cards_problem
from tournaments.selectors.review import faults_of
from tournaments.selectors.rounds import next_step, open_tables
from tournaments.services.advancing import undo_advance_after
from tournaments.services.calls import close_calls
from tournaments.services.card_changes import judge_decks_again
from tournaments.services.changes import lock_event, lock_round, log_change
from tournaments.services.clock import start_clock
from tournaments.services.losses import apply_pending_losses
from tournaments.services.previews import fill_round, remove_preview
from tournaments.services.round_robin import ensure_small_enough, even_out
from tournaments.services.seats import (
    begun_tables,
    close_matches,
    has_old_numbers,
    open_matches,
    renumber_tables,
)
from tournaments.services.staleness import TABLES, TABLES_OR_RESULTS, ensure_unchanged
from tournaments.services.versions import NOBODY


@atomic_with_last_steps()
def pair_round(
    event_id: int,
    *,
    by: Actor,
    number: int | None = None,
    cut: bool | None = None,
    by_hand: bool = False,
) -> Round:
    """Pair the next round as a preview. If a preview or round `number` exists, return that.

    `cut=True` starts the cut early, and False delays it a round. `by_hand` seats nobody.
    """
    event = lock_event(event_id)
    require_scorekeeper(by, event, "pair a round")
    event.ensure_unfinished()
    last = event.rounds.last()
    if last and number is not None and 1 <= number <= last.number:
        return event.rounds.get(number=number)
    if last and not last.published:
        return last
    following = last.number + 1 if last else 1
    if number not in (None, following):
        raise Conflict(f"The next round is round {following}.")
    _ensure_pairable(event, following)
    round = event.rounds.create(
        number=following, knockout=_is_knockout(event, cut), paired_after=last_change(event)
    )
    if not by_hand:
        fill_round(round)
    elif round.knockout or event.structure != Structure.SWISS:
        raise ValidationError("Only a Swiss round can be paired by hand.")
    log_change(event, "pairing", f"Paired round {round.number}.", by=by, to=NOBODY)
    return round


@atomic_with_last_steps()
def pair_again(round_id: int, *, by: Actor, seen: int | None = None) -> Round:
    """Pair a preview again with a new random seed, discarding any manual changes."""
    round = lock_preview(round_id, by, "pair a round")
    _ensure_pairable(round.event, round.number)
    ensure_unchanged(round.event, seen, TABLES, f"{round} was not paired again")
    round.attempt, round.paired_after = round.attempt + 1, last_change(round.event)
    round.save(update_fields=["attempt", "paired_after"])
    fill_round(round)
    log_change(round.event, "pairing", f"Paired round {round.number} again.", by=by, to=NOBODY)
    return round


@atomic_with_last_steps()
def discard_round(round_id: int, *, by: Actor, seen: int | None = None) -> None:
    round = lock_preview(round_id, by, "discard a round")
    ensure_unchanged(round.event, seen, TABLES, f"{round} was not discarded")
    remove_preview(round.event)
    text = f"Discarded the preview of round {round.number}."
    log_change(round.event, "pairing", text, by=by, to=NOBODY)


@atomic_with_last_steps()
def publish_round(
    round_id: int, *, by: Actor, with_clock: bool = False, seen: int | None = None
) -> Round:
    """Show the round to the players, and open a match for each table."""
    round = lock_round(round_id)
    event = round.event
    require_scorekeeper(by, event, "publish a round")
    if round.published:
        ensure_unchanged(event, seen, ["pairing"], f"{round} is published with other tables")
        return round
    ensure_unchanged(event, seen, TABLES_OR_RESULTS, f"{round} was not published")
    _ensure_pairable(event, round.number)
    if faults := faults_of(round):
        raise ValidationError(faults)
    close_calls(event)
    mark_published(round)
    open_matches(round)
    log_change(event, "publish", f"Published round {round.number}.", by=by)
    even_out(event)
    round_published(round)
    apply_pending_losses(round)
    return start_clock(round.pk, by=by) if with_clock and event.round_minutes else round


@atomic_with_last_steps()
def take_back_round(
    round_id: int, *, by: Actor, discard_results: bool = False, seen: int | None = None
) -> Round:
    """Make the last round a preview again. Deleting its results needs `discard_results`."""
    round = lock_round(round_id)
    event = round.event
    require_organiser(by, event, "take a round back")
    event.ensure_unfinished()
    if not round.published:
        return round
    if event.rounds.filter(number__gt=round.number).exclude(published_at=None).exists():
        raise ValidationError("Only the last round can be taken back.")
    pairings = list(round.pairings.all())
    begun = begun_tables(pairings)
    ensure_unchanged(event, seen, TABLES_OR_RESULTS, f"{round} was not taken back")
    if begun and not discard_results:
        raise Conflict(f"This would delete the results and recorded games of {join_names(begun)}.")
    own = set(
        round.places.filter(entry__members__player=by.player_id).values_list("pairing", flat=True)
    )
    for pairing in begun:
        if pairing.pk in own:
            require_other_organiser(by, pairing, "take the round back")
    remove_preview(event)
    undo_advance_after(round, by=by)
    close_matches(round, pairings)
    # Nobody has missed a round that is still to be played.
    round.pairings.filter(kind=Pairing.Kind.LOSS).delete()
    if has_old_numbers(round):
        renumber_tables(round)
    round.published_at = round.ends_at = round.paused_at = None
    round.save(update_fields=["published_at", "ends_at", "paused_at"])
    if round.number == 1:
        if event.started_at:
            judge_decks_again(event, event.started_at)
        event.status, event.started_at = Event.Status.OPEN, None
        event.save(update_fields=["status", "started_at"])
    even_out(event)
    lost = f", with the results and games of {join_names(begun, most=len(begun))}" if begun else ""
    log_change(event, "publish", f"Took back round {round.number}{lost}.", by=by)
    round_taken_back(round)
    return round


def mark_published(round: Round) -> None:
    event = round.event
    round.published_at = timezone.now()
    round.save(update_fields=["published_at"])
    if event.started_at is None:
        event.status, event.started_at = Event.Status.RUNNING, steady.now()
        event.save(update_fields=["status", "started_at"])


def lock_preview(round_id: int, by: Actor, to: str) -> Round:
    round = lock_round(round_id)
    require_scorekeeper(by, round.event, to)
    if round.published:
        raise Conflict(f"Round {round.number} is published. Take it back first.")
    return round


def _is_knockout(event: Event, cut: bool | None) -> bool:
    step = next_step(event)
    if step == "bracket" or event.rounds.filter(knockout=True).exists():
        return True
    if cut and not event.cut_size:
        raise ValidationError("This event has no cut. Give it one in its settings.")
    return step == "cut" if cut is None else cut


def _ensure_pairable(event: Event, number: int) -> None:
    if out := list(open_tables(event)):
        raise ValidationError(f"A result is still missing: {join_names(out)}.")
    playing = playing_entries(event).count()
    if event.is_round_robin and event.started_at is None:
        ensure_small_enough(playing)
    if playing < 2:
        who = "are checked in and playing" if event.needs_check_in else "are playing"
        raise ValidationError(f"A round needs two entries, and fewer than that {who}.")
    # An erratum may have made a registered card manual. Wordings are fixed once play begins.
    if event.started_at is None and (problem := manual_cards_problem(event)):
        raise ValidationError(f"{problem} {MANUAL_CARDS_ADVICE}")
    if number > MAX_ROUNDS:
        raise ValidationError(f"An event has at most {MAX_ROUNDS} rounds.")
