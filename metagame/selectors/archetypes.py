"""Archetypes' shares, records and matchups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from metagame.counting import Record
from metagame.models import Archetype, ArchetypeTally, MatchupTally
from metagame.selectors.scope import SUMS, Scope


@dataclass(frozen=True)
class ArchetypeRow:
    archetype: Archetype
    entries: int
    #: Of all the decks that are known.
    share: float
    record: Record


@dataclass(frozen=True)
class Matchup:
    archetype: Archetype
    against: Archetype
    record: Record


def public_archetypes() -> QuerySet[Archetype]:
    return Archetype.objects.filter(Exists(ArchetypeTally.objects.filter(archetype=OuterRef("pk"))))


def archetype_rows(scope: Scope) -> list[ArchetypeRow]:
    """Return the archetypes that were played, the most played first."""
    tallies = ArchetypeTally.objects.filter(tally__in=scope.tallies).values_list("archetype")
    sums = list(tallies.annotate(played=Sum("entries"), **SUMS))
    archetypes, total = _archetypes_of(scope), sum(row[1] for row in sums)
    rows = [
        ArchetypeRow(archetypes[pk], entries, entries / total, Record(*results))
        for pk, entries, *results in sums
        if pk in archetypes
    ]
    return sorted(rows, key=lambda row: (-row.entries, -row.record.wins, row.archetype.key))


def matchups(scope: Scope, of: Archetype | None = None) -> list[Matchup]:
    """Return a row each way for archetypes that have met, or only the rows `of` one."""
    pairs, archetypes = Q(archetype=of) | Q(against=of) if of else Q(), _archetypes_of(scope)
    rows = [
        Matchup(archetypes[one], archetypes[other], record)
        for one, other, record in _each_way(scope, pairs)
        if (of is None or one == of.pk) and one in archetypes and other in archetypes
    ]
    return sorted(rows, key=lambda row: (row.archetype.key, -row.record.matches, row.against.key))


def matchup_grid(
    scope: Scope, rows: Sequence[ArchetypeRow]
) -> list[tuple[ArchetypeRow, list[Matchup]]]:
    """Return each of these archetypes with its matchup against each of them, in their order."""
    ids = [row.archetype.pk for row in rows]
    among = Q(archetype__in=ids, against__in=ids)
    records = {(one, other): record for one, other, record in _each_way(scope, among)}

    def cell(one: Archetype, other: Archetype) -> Matchup:
        return Matchup(one, other, records.get((one.pk, other.pk), Record()))

    return [(row, [cell(row.archetype, other.archetype) for other in rows]) for row in rows]


def _each_way(scope: Scope, pairs: Q) -> Iterator[tuple[int, int, Record]]:
    tallies = MatchupTally.objects.filter(pairs, tally__in=scope.tallies)
    for one, other, *results in tallies.values_list("archetype", "against").annotate(**SUMS):
        record = Record(*results)
        yield one, other, record
        yield other, one, record.reversed


def _archetypes_of(scope: Scope) -> dict[int, Archetype]:
    """It may lack one that was merged just after the tallies were read."""
    return Archetype.objects.filter(game=scope.game.key).in_bulk()
