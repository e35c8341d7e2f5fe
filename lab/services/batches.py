"""Shares runs among workers, a batch of deals at a time.

Every write is one statement that checks the revision. Workers have low priority, and one that was
paused inside a transaction would hold SQLite's write lock and block every page.
"""

import logging
from dataclasses import dataclass
from time import monotonic
from typing import Any

from django.db.models import F, Max

from games.registry import get_game
from lab.experiments.plans import decode_plan
from lab.experiments.playing import play
from lab.experiments.totals import RunTotals, decode_totals, encode_totals
from lab.models import Run, StoredPlan

logger = logging.getLogger(__name__)

#: Whatever else needs a heavy worker, such as a bot's move in a live game, waits for a batch.
BATCH_SECONDS = 0.2
_FIRST_BATCH = 2


@dataclass(frozen=True)
class Batch:
    run_id: int
    game: str
    start: int
    stop: int


def current_turn() -> int:
    turn: int = Run.objects.aggregate(turn=Max("turn", default=0))["turn"]
    return turn


def take_turn(turn: int) -> Batch | None:
    """Return a batch of the run that waited longest, or None if there is none or the turn is past.

    After all deals are handed out, unfinished batches are handed out again. So a worker may die at
    any moment, and no timeout is needed.
    """
    waiting = Run.objects.filter(state=Run.State.RUNNING).defer("tally").order_by("turn", "pk")
    while turn >= current_turn() and (run := waiting.first()):
        if run.handed_out < run.deals:
            deals = [run.handed_out, min(run.handed_out + _batch_size(run), run.deals)]
        else:
            deals = run.pending.pop(0)
        handed_out, pending = max(run.handed_out, deals[1]), [*run.pending, deals]
        if _write(run, turn=turn + 1, handed_out=handed_out, pending=pending):
            return Batch(run.pk, run.game, *deals)
    return None


def play_batch(batch: Batch) -> None:
    stored = StoredPlan.objects.filter(run=batch.run_id).first()
    if stored is None:
        return
    game, began = get_game(batch.game), monotonic()
    try:
        plan = decode_plan(game, stored.data)
        tally = play(game, plan, range(batch.start, batch.stop))
    except Exception:  # the same deals would only fail again
        logger.exception("The lab's run %s failed", batch)
        running = Run.objects.filter(pk=batch.run_id, state=Run.State.RUNNING)
        running.update(state=Run.State.FAILED, revision=F("revision") + 1)
    else:
        _save_results(
            batch, tally, plan.games_per_deal * (batch.stop - batch.start), monotonic() - began
        )


def _save_results(batch: Batch, more: RunTotals, games: int, seconds: float) -> None:
    """Add a batch's results to its run. A batch that was played twice counts once."""
    running, deals = Run.objects.filter(state=Run.State.RUNNING), [batch.start, batch.stop]
    while (run := running.filter(pk=batch.run_id).first()) and deals in run.pending:
        tally, played = decode_totals(run.tally), run.played + games
        tally.add(more)
        run.pending.remove(deals)
        if _write(
            run,
            tally=encode_totals(tally),
            pending=run.pending,
            played=played,
            seconds=run.seconds + seconds,
            state=Run.State.FINISHED if played == run.games else Run.State.RUNNING,
        ):
            return


def _batch_size(run: Run) -> int:
    if not run.seconds:
        return _FIRST_BATCH
    done = run.played * run.deals // run.games
    # A few games give a poor estimate of the speed, so grow in steps.
    return max(1, min(int(BATCH_SECONDS * done / run.seconds), 2 * done))


def _write(run: Run, **values: Any) -> bool:
    unchanged = Run.objects.filter(pk=run.pk, revision=run.revision)
    return bool(unchanged.update(revision=run.revision + 1, **values))
