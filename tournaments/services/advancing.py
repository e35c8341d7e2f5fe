"""Narrows the field between Swiss rounds, as for a second day, and undoes that."""

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from tournaments.access import require_organiser
from tournaments.hooks import advance_undone, entries_advanced, entry_status_changed
from tournaments.models import Entry, Event, Round
from tournaments.models.rounds import Advance
from tournaments.selectors.advancing import (
    AdvancePlan,
    banned_or_deleted,
    plan_advance,
    round_to_advance_after,
)
from tournaments.selectors.events import last_change
from tournaments.selectors.field import playing_entries
from tournaments.selectors.rounds import current_round
from tournaments.services.changes import lock_event, log_change
from tournaments.services.previews import fill_round, remove_preview
from tournaments.services.staleness import TABLES_OR_RESULTS, ensure_unchanged
from tournaments.services.versions import NOBODY

Status = Entry.Status
#: The actions of the log that can change who would advance.
_FIELD_CHANGES = (*TABLES_OR_RESULTS, "advance", "drop", "entry", "check-in")


def preview_advance(event: Event, top: int | None, points: int | None) -> AdvancePlan:
    """Return what `advance` would do, or refuse as it would."""
    round = round_to_advance_after(event)
    if (top is None) == (points is None):
        raise ValidationError("Give either how many advance, or the points that they need.")
    plan = plan_advance(round, Advance(top, points))
    if (count := len(plan.advancing)) < 2:
        raise ValidationError(f"A round needs two entries, and {count} would advance.")
    return plan


@atomic_with_last_steps()
def advance(
    event_id: int,
    *,
    by: Actor,
    top: int | None = None,
    points: int | None = None,
    seen: int | None = None,
) -> AdvancePlan:
    """Keep the best `top` entries, or all with `points`, in place of any rule for this round."""
    event = lock_event(event_id)
    require_organiser(by, event, "choose who advances")
    ensure_unchanged(event, seen, _FIELD_CHANGES, "Nobody was advanced")
    plan = preview_advance(event, top, points)
    round = plan.round
    _bring_back(round)
    behind = event.entries.filter(pk__in=[row.entry.pk for row in plan.staying_behind])
    behind.update(status=Status.NOT_ADVANCED, out_after=round.number)
    event.entries.filter(pk__in=[row.entry.pk for row in plan.gone]).update(out_after=round.number)
    _store_rule(round, plan.rule)
    counts = f"{len(plan.advancing)} advanced and {len(plan.staying_behind)} did not"
    log_change(event, "advance", f"After round {round.number}, {plan.rule}: {counts}.", by=by)
    _pair_preview_again(event, by)
    entries_advanced(event)
    return plan_advance(round, plan.rule)


@atomic_with_last_steps()
def undo_advance(event_id: int, *, by: Actor) -> None:
    """Let those who did not advance play on, unless the next round is published."""
    event = lock_event(event_id)
    require_organiser(by, event, "undo an advance")
    event.ensure_unfinished()
    round = current_round(event)
    if round and round.advance:
        undo_advance_after(round, by=by)
        _pair_preview_again(event, by)
    elif made := [each.number for each in event.rounds.all() if each.advance]:
        raise Conflict(f"Round {made[-1] + 1} is published. Take it back first.")


def undo_advance_after(round: Round, *, by: Actor) -> None:
    """The caller holds the event's lock and has checked `by`."""
    if round.advance:
        _bring_back(round)
        _store_rule(round, Advance())
        log_change(round.event, "advance", f"Undid the advance after round {round.number}.", by=by)
        advance_undone(round.event)


def _bring_back(round: Round) -> None:
    event = round.event
    out = event.entries.filter(out_after=round.number)
    # A ban or a deletion leaves alone an entry that is out already.
    barred = out.filter(banned_or_deleted(event), status=Status.NOT_ADVANCED)
    if gone := list(barred.values_list("pk", flat=True)):
        out.filter(pk__in=gone).update(status=Status.DROPPED)
        entry_status_changed(event.pk, gone, Status.DROPPED)
    out.filter(status=Status.NOT_ADVANCED).update(status=Status.ACTIVE)
    out.update(out_after=None)


def _store_rule(round: Round, rule: Advance) -> None:
    round.advance_top, round.advance_points = rule
    round.save(update_fields=["advance_top", "advance_points"])


def _pair_preview_again(event: Event, by: Actor) -> None:
    if (preview := event.rounds.filter(published_at=None).first()) is None:
        return
    if playing_entries(event).count() < 2:
        remove_preview(event)
    else:
        preview.paired_after = last_change(event)
        preview.save(update_fields=["paired_after"])
        fill_round(preview)
    text = f"Round {preview.number}: paired again, because the field changed."
    log_change(event, "pairing", text, by=by, to=NOBODY)
