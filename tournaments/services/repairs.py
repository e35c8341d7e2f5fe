"""Makes the repair that `selectors.misfits` offers."""

from accounts.actors import Actor
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from tournaments.access import require_organiser, require_other_organiser
from tournaments.hooks import round_taken_back, tables_changed
from tournaments.models import Event
from tournaments.selectors.bracket import bracket_of
from tournaments.selectors.field import playing_entries
from tournaments.selectors.misfits import misfits_of, outdated_tables, wrongly_gone
from tournaments.selectors.rounds import current_round, next_step, open_tables, published_rounds
from tournaments.services import rounds, seats
from tournaments.services.advancing import advance
from tournaments.services.changes import entry_ids_at, lock_event, log_change
from tournaments.services.entries import admit
from tournaments.services.events import reopen_event
from tournaments.services.previews import remove_preview
from tournaments.services.staleness import TABLES_OR_RESULTS, ensure_unchanged


@atomic_with_last_steps()
def repair_event(event_id: int, kind: str, *, by: Actor, seen: int | None = None) -> None:
    """Repair the misfit of this kind. A new round is left as a preview, to be published."""
    event = lock_event(event_id)
    require_organiser(by, event, "repair it")
    ensure_unchanged(event, seen, TABLES_OR_RESULTS, "Nothing was repaired")
    if not any(misfit.kind == kind and not misfit.table for misfit in misfits_of(event)):
        raise Conflict("There is nothing of that kind to repair now.")
    event = reopen_event(event_id, by=by)
    if kind == "cut":
        for played in published_rounds(event).filter(knockout=True).reverse():
            rounds.take_back_round(played.pk, by=by, discard_results=True)
    if kind in ("cut", "preview") and playing_entries(event).count() < 2:
        # The organiser can pair it once those who left are let back in.
        remove_preview(event)
    elif kind in ("cut", "preview"):
        rounds.pair_again(event.rounds.get(published_at=None).pk, by=by)
    if kind == "advance" and (round := current_round(event)) and round.advance:
        advance(event_id, by=by, top=round.advance.top, points=round.advance.points)
    if kind == "bracket":
        _pair_the_right_players(event, by)


def _pair_the_right_players(event: Event, by: Actor) -> None:
    """Call off the wrong tables that are playing. Those that were played keep their ratings."""
    bracket = bracket_of(event)
    assert bracket is not None
    remove_preview(event)
    outdated = outdated_tables(event, bracket)
    for entry in wrongly_gone(event, bracket, outdated):
        admit(entry.pk, by=by)
    for table in outdated:
        if table.in_play:
            require_other_organiser(by, table, "call the match off")
            text = f"{table.round}, table {table.table}: called off after a correction."
            tables_changed(table.round, entry_ids_at(table))
            seats.close_matches(table.round, [table])
            table.delete()
            log_change(event, "pairing", text, by=by)
    last = event.rounds.last()
    if last and not last.pairings.exists():
        round_taken_back(last)
        last.delete()
    if not open_tables(event).exists() and next_step(event) == "bracket":
        rounds.pair_round(event.pk, by=by)
