"""Finds the faults and warnings in a round's pairing, for the organiser."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from django.db.models import QuerySet

from files.names import join_names
from tournaments.models import Entry, Event, Pairing, Round
from tournaments.pairing import Entrant, without_legal_table
from tournaments.selectors.bracket import bracket_of, event_bracket, qualifiers
from tournaments.selectors.events import entries_of
from tournaments.selectors.field import (
    entrants_before,
    entries_without_decks,
    playing_entries,
    playing_ids,
    table_rules,
)
from tournaments.selectors.misfits import misfits_of
from tournaments.selectors.rounds import tables_of


@dataclass(frozen=True)
class RoundReview:
    tables: list[Pairing]
    #: Each entry's points before the round.
    points: dict[int, int]
    unseated: list[Entry]
    #: Why a preview cannot be published as it is.
    faults: list[str]
    warnings: list[str]


def review_round(round: Round) -> RoundReview:
    event, tables = round.event, list(tables_of(round))
    entrants = entrants_before(event, round.number)
    warnings = [warning for table in tables for warning in _warnings(round, table, entrants)]
    if round.knockout and round.published:
        warnings += [misfit.text for misfit in misfits_of(event)]
    points = {pk: entrant.points for pk, entrant in entrants.items()}
    faults = [] if round.published else faults_of(round)
    return RoundReview(tables, points, _unseated(round), faults, warnings)


def faults_of(preview: Round) -> list[str]:
    """Return why a preview cannot be published as it is. It reads only the names that it gives."""
    event, faults = preview.event, []
    if gone := _seated(preview).exclude(pk__in=playing_entries(event).values("pk")):
        faults.append(f"Paired, but no longer playing: {join_names(gone)}.")
    if unseated := _unseated(preview):
        faults.append(f"Not seated yet: {join_names(unseated)}.")
    if lacking := entries_without_decks(event):
        faults.append(f"This event needs decks, and none is accepted for {join_names(lacking)}.")
    else:
        faults += missing_decks(event, tables_of(preview))
    faults += _stranded(preview)
    if preview.knockout and _bracket_has_changed(preview):
        faults.append("The bracket has changed since this round was paired. Pair it again.")
    return faults


def _seated(round: Round, **place: str) -> QuerySet[Entry]:
    return entries_of(round.event).filter(pk__in=round.places.filter(**place).values("entry"))


def _unseated(round: Round) -> list[Entry]:
    if round.knockout:
        return []
    unseated = playing_entries(round.event).exclude(pk__in=round.places.values("entry"))
    return list(unseated.prefetch_related("members"))


def missing_decks(event: Event, tables: Iterable[Pairing]) -> list[str]:
    """Name each seat that the hall could not deal. At a physical table, a deck can be borrowed."""
    if not (event.online and event.has_decks):
        return []
    members = event.members.prefetch_related("decks").in_bulk()
    return [
        f"{table}: {member} has no {f'{side} ' if side else ''}deck to be dealt. Register one, "
        "or drop the entry, and pair again."
        for table in tables
        if table.table
        for place in table.places.all()
        for member, side in place.seats
        if members[member.pk].deck_for(side) is None
    ]


def _stranded(round: Round) -> list[str]:
    """Name those who have a bye because their sides fit no table, and so would have every bye."""
    event, byes = round.event, _seated(round, pairing__kind=Pairing.Kind.BYE)
    if not (event.definition.sides and byes):
        return []
    entrants = entrants_before(event, round.number)
    field = [entrants[pk] for pk in playing_ids(event)]
    stranded = without_legal_table(field, table_rules(event))
    if not (names := join_names(entry for entry in byes if entry.pk in stranded)):
        return []
    return [
        f"No legal table can be made for {names} with anyone who is playing. Change some sides or "
        "decks, or drop them, and pair again."
    ]


def _warnings(round: Round, table: Pairing, entrants: dict[int, Entrant]) -> Iterator[str]:
    for place in table.places.all():
        entrant = entrants[place.entry_id]
        if table.kind == Pairing.Kind.BYE and entrant.byes and not round.knockout:
            yield f"{place} has had a bye before."
        for member, side in zip(entrant.members, place.sides, strict=False):
            if member.sides and side not in member.sides and not round.event.online:
                yield f"{table}: {place} must borrow a {side} deck for a legal table."
    for one, other in combinations(table.entries, 2):
        if other.pk in entrants[one.pk].met and not round.knockout:
            yield f"{table}: {one} and {other} have met before."


def _bracket_has_changed(round: Round) -> bool:
    event = round.event
    bracket = bracket_of(event) or event_bracket(event, qualifiers(event))
    seeds = event.entries.exclude(seed=None).order_by("seed").values_list("pk", flat=True)
    paired: dict[str, tuple[int, ...]] = defaultdict(tuple)
    places = round.places.filter(pairing__kind=Pairing.Kind.TABLE)
    for slot, entry in places.values_list("pairing__slot", "entry"):
        paired[slot] += (entry,)
    return bracket.seeds != tuple(seeds) or paired != {b.key: b.entries for b in bracket.ready}
