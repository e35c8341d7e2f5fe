"""Applies game and match losses at the offender's table. The caller holds the event's lock."""

from collections.abc import Sequence

from accounts.actors import SYSTEM
from matches.scores import Score
from matches.services.endings import recorded_score
from matches.services.games import award_game
from matches.services.results import report_result
from matches.services.seating import lock_match
from tournaments.hooks import tables_changed
from tournaments.models import Pairing, Penalty, Round
from tournaments.pairing import seat_table
from tournaments.selectors.field import entrants_before, table_rules
from tournaments.selectors.rounds import open_tables
from tournaments.services import seats
from tournaments.services.changes import entry_ids_at, log_change
from tournaments.services.previews import round_seed


def apply_pending_losses(round: Round) -> None:
    """Apply the pending losses of every entry that is still playing in this round."""
    pending = Penalty.objects.filter(pairing=None).exclude(kind=Penalty.Kind.WARNING)
    tables = open_tables(round.event).filter(round=round, places__entry__penalties__in=pending)
    for pairing in list(tables.distinct()):
        entries = entry_ids_at(pairing)
        due = list(pending.filter(entry__in=entries))
        # A disqualification loses the current match, but not one played after it is revoked.
        due = [p for p in due if p.kind in Penalty.LOSSES or p.entry.has_left]
        if due and pairing.match_id and (match := lock_match(pairing.match_id)).score is None:
            if recorded_score(match):  # No game is left to lose here.
                due = [p for p in due if p.kind != Penalty.Kind.GAME_LOSS]
            apply = _remove_from_pod if len(entries) > 2 else _apply_to_match
            apply(pairing, entries, due)


def _apply_to_match(pairing: Pairing, entries: Sequence[int], due: Sequence[Penalty]) -> None:
    assert pairing.match is not None
    match = pairing.match
    Penalty.objects.filter(pk__in=[penalty.pk for penalty in due]).update(pairing=pairing)
    forfeits = [penalty for penalty in due if penalty.kind != Penalty.Kind.GAME_LOSS]
    if forfeits:
        losers = {penalty.entry_id for penalty in forfeits}
        wins = tuple(0 if entry in losers else match.best_of // 2 + 1 for entry in entries)
        # Results and endings are public, so they get a penalty's kind and never its reason.
        kind = forfeits[0].get_kind_display()
        report_result(
            match.pk, Score(wins, forfeit=True), by=SYSTEM, reason=kind, despite_penalty=True
        )
        return
    for penalty in due:
        if lock_match(match.pk).score is None:
            winner = 1 - entries.index(penalty.entry_id)
            award_game(match.pk, winner, by=SYSTEM, reason=f"{penalty.get_kind_display()}.")


def _remove_from_pod(pairing: Pairing, entries: Sequence[int], due: Sequence[Penalty]) -> None:
    """Give the offender a loss and seat the pod again. If it has begun, the loss must wait."""
    if seats.begun_tables([pairing]):
        return
    round, number = pairing.round, pairing.table or 1
    seats.close_matches(round, [pairing])
    pairing.delete()
    for entry in {penalty.entry_id for penalty in due}:
        loss = seats.sit_out(round, entry, Pairing.Kind.LOSS)
        Penalty.objects.filter(pk__in=[p.pk for p in due], entry=entry).update(pairing=loss)
    entrants = entrants_before(round.event, round.number)
    rest = [entrants[pk] for pk in entries if all(p.entry_id != pk for p in due)]
    rules, seed = table_rules(round.event), round_seed(round)
    # The hall cannot deal a borrowed deck.
    if len(rest) > 1 and not (round.event.online and seat_table(rest, rules, seed).problem):
        table = seats.seat_scheduled_table(rest, rules, seed)
        seats.store_tables(round, [table], prefer=[number])
        seats.open_matches(round)
    else:
        for entrant in rest:
            seats.sit_out(round, entrant.id, Pairing.Kind.BYE)
    text = f"{round}, table {number}: seated again after a penalty."
    log_change(round.event, "pairing", text, by=SYSTEM, to=entries)
    tables_changed(round, entries)
