"""Changes who sits where, in a preview or at the current round's tables that have not begun."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from accounts.sentences import Sentence, joined, listed, sentence
from files.names import join_names
from hall.last_steps import atomic_with_last_steps
from tournaments.access import require_scorekeeper
from tournaments.hooks import tables_changed
from tournaments.models import Entry, Pairing, Round
from tournaments.pairing import PairedTable, seat_table
from tournaments.selectors.events import entries_of
from tournaments.selectors.field import entrants_before, table_rules
from tournaments.selectors.review import missing_decks
from tournaments.selectors.rounds import tables_of
from tournaments.selectors.standings import playing_filter
from tournaments.services import seats
from tournaments.services.changes import lock_pairing, lock_round, log_change
from tournaments.services.losses import apply_pending_losses
from tournaments.services.previews import pair_unseated, round_seed
from tournaments.services.round_robin import even_out
from tournaments.services.rounds import lock_preview
from tournaments.services.staleness import TABLES, ensure_unchanged
from tournaments.services.versions import NOBODY

Kind = Pairing.Kind


@atomic_with_last_steps()
def swap_entries(
    round_id: int, one: int, other: int, *, by: Actor, seen: int | None = None
) -> None:
    """Swap two entries, and assign the sides again at both tables."""
    round = _lock_editable_round(round_id, by)
    entries = _get_playing_entries(round, [one, other])
    ensure_unchanged(round.event, seen, TABLES, f"{join_names(entries)} were not swapped")
    pairings = [round.pairings.filter(places__entry=entry).first() for entry in entries]
    if pairings[0] == pairings[1]:
        raise ValidationError("Choose two entries from different tables.")
    exchange = {one: other, other: one}
    numbers = [pairing.table for pairing in pairings if pairing and pairing.table]
    emptied = [(p.kind, [exchange.get(pk, pk) for pk in _break_up(p)]) for p in pairings if p]
    for kind, group in emptied:
        if kind == Kind.LOSS:
            seats.sit_out(round, group[0], kind)
        elif kind != Kind.TABLE:
            seats.leave_over(round, group[0])
    groups = [group for kind, group in emptied if kind == Kind.TABLE]
    _store(round, _seat_or_refuse(round, groups), numbers)
    moved = [one, other, *(pk for _, group in emptied for pk in group)]
    _record(round, sentence("swapped {}", listed(entries)), moved, by)


@atomic_with_last_steps()
def seat_together(
    round_id: int, entry_ids: Sequence[int], *, by: Actor, seen: int | None = None
) -> None:
    """Seat these entries at one table. A single entry gets the bye.

    Their former opponents are paired again in a published round, or left unseated in a preview.
    """
    round = _lock_editable_round(round_id, by)
    event, entries = round.event, _get_playing_entries(round, entry_ids)
    ensure_unchanged(event, seen, TABLES, f"Nothing was changed for {join_names(entries)}")
    sizes = {seating.sides for seating in event.seatings if seating.sides <= event.table_size}
    if len(entries) not in {1, *sizes}:
        raise ValidationError(f"A table seats {' or '.join(map(str, sorted(sizes)))} entries.")
    pairings = list(round.pairings.filter(places__entry__in=entries).distinct())
    numbers = [pairing.table for pairing in pairings if pairing.table]
    moved = [pk for pairing in pairings for pk in _break_up(pairing)]
    if len(entries) == 1:
        seats.leave_over(round, entries[0].pk)
    else:
        _store(round, _seat_or_refuse(round, [entry_ids]), numbers)
    if round.published and set(moved) - set(entry_ids):
        pair_unseated(round, among=moved)
        seats.open_matches(round)
        apply_pending_losses(round)
    names = listed(entries)
    what = (
        sentence("seated {} together", names)
        if len(entries) > 1
        else sentence("a bye for {}", names)
    )
    _record(round, what, [*moved, *entry_ids], by)


@atomic_with_last_steps()
def unseat(pairing_id: int, *, by: Actor) -> None:
    """Break up a table of a preview."""
    pairing = lock_pairing(pairing_id)
    round = _lock_editable_round(lock_preview(pairing.round_id, by, "pair by hand").pk, by)
    names = joined(" v ", pairing.entries)
    _record(round, sentence("unseated {}", names), _break_up(pairing), by)


@atomic_with_last_steps()
def pair_the_rest(round_id: int, *, by: Actor) -> None:
    """Pair a preview's unseated entries, keeping every table that is still complete."""
    round = _lock_editable_round(lock_preview(round_id, by, "pair a round").pk, by)
    entries, playing = round.event.entries, playing_filter(round.event)
    round.pairings.filter(places__entry__in=entries.exclude(playing)).delete()
    if entries.filter(playing).exclude(places__round=round).exists():
        round.pairings.filter(kind__in=(Kind.BYE, Kind.REST)).delete()
    pair_unseated(round)
    _record(round, "paired those who were unseated", [], by)


@atomic_with_last_steps()
def correct_bye(pairing_id: int, kind: str, *, by: Actor) -> Pairing:
    """Turn a bye into an assigned loss, or the reverse, in any round."""
    pairing = lock_pairing(pairing_id)
    round = pairing.round
    require_scorekeeper(by, round.event, "change a bye")
    if pairing.kind == Kind.REST:
        raise ValidationError("A rest in a round robin is neither won nor lost.")
    if pairing.table or kind not in seats.GAMES_WITHOUT_TABLE:
        raise ValidationError("Only a round without a table can be a bye or an assigned loss.")
    if kind != pairing.kind:
        pairing.kind, pairing.games = kind, seats.GAMES_WITHOUT_TABLE[Kind(kind)]
        pairing.save(update_fields=["kind", "games"])
        what = sentence("{} has {}", listed(pairing.entries), str(pairing).lower())
        moved = [entry.pk for entry in pairing.entries]
        _record(round, what, moved, by, action="result" if round.published else "pairing")
    return pairing


def _lock_editable_round(round_id: int, by: Actor) -> Round:
    round = lock_round(round_id)
    event = round.event
    require_scorekeeper(by, event, "pair by hand")
    event.ensure_unfinished()
    if round.knockout:
        raise ValidationError("A bracket is paired by its seeds, and cannot be changed by hand.")
    if event.rounds.filter(number__gt=round.number).exists():
        raise ValidationError("A later round is paired, so these tables cannot change.")
    return round


def _get_playing_entries(round: Round, ids: Sequence[int]) -> list[Entry]:
    found = entries_of(round.event).filter(playing_filter(round.event)).in_bulk(ids)
    if not ids or len(found) < len(ids):
        raise ValidationError("Choose entries that are still playing, each only once.")
    return [found[pk] for pk in ids]


def _break_up(pairing: Pairing) -> list[int]:
    if seats.begun_tables([pairing]):
        raise ValidationError(f"{pairing} has a result or a recorded game, so it cannot change.")
    entries = [place.entry_id for place in pairing.places.all()]
    seats.close_matches(pairing.round, [pairing])
    pairing.delete()
    return entries


def _seat_or_refuse(round: Round, groups: Sequence[Sequence[int]]) -> list[PairedTable]:
    event = round.event
    entrants, rules = entrants_before(event, round.number), table_rules(event)
    tables = [seat_table([entrants[pk] for pk in g], rules, round_seed(round)) for g in groups]
    for table in tables:
        if table.problem:
            names = join_names(entries_of(event).filter(pk__in=table.entries))
            raise ValidationError(f"{names} cannot share a table. {table.problem}")
    return tables


def _store(round: Round, tables: Sequence[PairedTable], numbers: Sequence[int]) -> None:
    seats.store_tables(round, tables, prefer=numbers)
    if round.published:
        seats.open_matches(round)
        apply_pending_losses(round)


def _record(
    round: Round, what: Sentence | str, moved: Sequence[int], by: Actor, action: str = "pairing"
) -> None:
    if round.published and action == "pairing":
        changed = tables_of(round).filter(places__entry__in=moved).distinct()
        if problems := missing_decks(round.event, changed):
            raise ValidationError(problems)
        even_out(round.event)
    if round.published:
        tables_changed(round, moved)
    to = set(moved) if round.published else NOBODY
    log_change(round.event, action, sentence("Round {}: {}.", round.number, what), by=by, to=to)
