"""Saves a round's pairings and opens their matches. The caller holds the event's lock."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.urls import reverse

from hall import steady
from hall.bulk import create_rows, insert_rows, update_rows
from matches.models import MatchGame
from matches.services.seating import (
    NewMatch,
    SeatIds,
    create_matches,
    delete_matches,
    lock_matches,
)
from tournaments.models import (
    DeckCheck,
    FormerTable,
    JudgeCall,
    Pairing,
    PairingSide,
    Penalty,
    Round,
)
from tournaments.pairing import Entrant, PairedTable, TableRules, seat_table
from tournaments.selectors.deck_checks import checks_at
from tournaments.selectors.roster import Roster

Kind = Pairing.Kind
#: The games won, lost and drawn that a round without a table counts as.
GAMES_WITHOUT_TABLE = {Kind.BYE: [2, 0, 0], Kind.AWARDED: [2, 0, 0], Kind.LOSS: [0, 2, 0]}
_OUT_OF_THE_WAY = 10_000


class NewPairing(NamedTuple):
    """A pairing to be stored in bulk."""

    #: Each entry's id and the sides of its players, in turn order.
    places: Sequence[tuple[int, Sequence[str]]]
    kind: str = Kind.TABLE.value
    table: int | None = None
    match_id: int | None = None
    games: Sequence[int] | None = None
    slot: str = ""
    extra_minutes: int = 0


def without_table(entry_id: int, kind: str) -> NewPairing:
    return NewPairing([(entry_id, [])], str(kind), games=GAMES_WITHOUT_TABLE.get(Kind(kind)))


def store_pairings(round: Round, pairings: Sequence[NewPairing]) -> list[int]:
    if not pairings:
        return []
    rows = [pairing[1:] for pairing in pairings]
    ids = create_rows(Pairing, NewPairing._fields[1:], rows, round_id=round.pk)
    places = (
        (pk, position, *place)
        for pk, pairing in zip(ids, pairings, strict=True)
        for position, place in enumerate(pairing.places)
    )
    columns = ["pairing_id", "position", "entry_id", "sides"]
    insert_rows(PairingSide, columns, places, round_id=round.pk)
    return ids


def sit_out(round: Round, entry_id: int, kind: str) -> Pairing:
    pairing = round.pairings.create(kind=kind, games=GAMES_WITHOUT_TABLE.get(Kind(kind)))
    pairing.places.create(round=round, entry_id=entry_id)
    return pairing


def leave_over(round: Round, *entry_ids: int) -> None:
    """Give entries that have no opponent the bye, or in a round robin a rest."""
    kind = Kind.REST if round.event.is_round_robin else Kind.BYE
    store_pairings(round, [without_table(pk, kind) for pk in entry_ids])


def store_tables(
    round: Round,
    tables: Sequence[PairedTable],
    slots: Sequence[str] = (),
    prefer: Collection[int] = (),
) -> None:
    store_pairings(round, number_tables(round, tables, slots, prefer))


def number_tables(
    round: Round, tables: Sequence[PairedTable], slots: Sequence[str], prefer: Collection[int]
) -> list[NewPairing]:
    """Number tables by any fixed table, then from `prefer`, then by the lowest free."""
    fixed = {e.pk: e.fixed_table or 0 for e in round.event.entries.exclude(fixed_table=None)}
    taken = set(round.pairings.values_list("table", flat=True))
    kept = [min({fixed[e] for e in t.entries if e in fixed} - taken, default=None) for t in tables]
    taken.update(kept)
    preferred = [number for number in prefer if number not in taken]
    taken.update(preferred)
    free = chain(preferred, (n for n in count(round.event.first_table) if n not in taken))
    return [
        NewPairing(
            [
                (entry, [side for side in table.sides[position :: len(table.entries)] if side])
                for position, entry in enumerate(table.entries)
            ],
            table=number or next(free),
            slot=slots[n] if slots else "",
        )
        for n, (table, number) in enumerate(zip(tables, kept, strict=True))
    ]


def renumber_tables(preview: Round) -> None:
    """Number a preview's tables from the event's first table. Fixed and featured ones stay."""
    moved = list(_movable_tables(preview).values_list("pk", flat=True))
    taken = set(preview.pairings.exclude(pk__in=moved).values_list("table", flat=True))
    free = (n for n in count(preview.event.first_table) if n not in taken)
    # No two tables may share a number even in mid-statement, so they first step out of the way.
    preview.pairings.filter(pk__in=moved).update(table=F("table") + _OUT_OF_THE_WAY)
    update_rows(Pairing, ["table"], {pk: [next(free)] for pk in moved})


def has_old_numbers(round: Round) -> bool:
    """Return whether the round's tables were numbered from another first table than today's."""
    first, numbers = round.event.first_table, _movable_tables(round).values_list("table", flat=True)
    # A fixed table, or a match that went to the camera, may have pushed the lowest one up.
    stayed = round.pairings.exclude(table=None).count() - len(numbers)
    return bool(numbers) and not first <= min(filter(None, numbers)) <= first + stayed


def _movable_tables(round: Round) -> QuerySet[Pairing]:
    fixed = round.places.filter(entry__fixed_table=F("pairing__table")).values("pairing")
    return round.pairings.filter(table__isnull=False, featured=False).exclude(pk__in=fixed)


def seat_scheduled_table(entrants: Sequence[Entrant], rules: TableRules, seed: str) -> PairedTable:
    """Seat a table in the given order. If sides clash, entrants borrow decks, the last first."""
    seated = list(entrants)
    for index in reversed(range(len(seated))):
        table = seat_table(seated, rules, seed, keep_order=True)
        if table.problem is None:
            return table
        members = tuple(member._replace(sides=()) for member in seated[index].members)
        seated[index] = seated[index]._replace(members=members)
    return seat_table(seated, rules, seed, keep_order=True)


def open_matches(round: Round) -> None:
    """Create a match for each table that has none."""
    waiting = round.places.filter(pairing__kind=Kind.TABLE, pairing__match=None)
    rows = waiting.order_by("pairing__table", "position")
    tables: dict[tuple[int, int | None], list[tuple[int, Sequence[str]]]] = defaultdict(list)
    for pk, number, entry, sides in rows.values_list("pairing", "pairing__table", "entry", "sides"):
        tables[pk, number].append((entry, sides))
    roster = Roster([entry for places in tables.values() for entry, _ in places])
    matches = [
        new_match(round, number, round.best_of, roster.seats(places))
        for (_, number), places in tables.items()
    ]
    ids = store_matches(round, matches)
    update_rows(Pairing, ["match_id"], {pk: [m] for (pk, _), m in zip(tables, ids, strict=True)})


def new_match(round: Round, table: int | None, best_of: int, seats: Sequence[SeatIds]) -> NewMatch:
    return NewMatch(_title(round, table), best_of, seats)


def _title(round: Round, table: int | None) -> str:
    return f"{round.event}: {str(round).lower()}, table {table}"[:200]


def store_matches(round: Round, matches: Sequence[NewMatch]) -> list[int]:
    event = round.event
    return create_matches(
        event.definition,
        matches,
        event.options,
        mode=event.mode,
        running_total=event.running_total,
        ladder=event.ladder,
        event_url=reverse("tournaments:me", args=[event.pk]),
        announcement=event.announcement,
        cards_as_of=event.started_at or steady.now(),
    )


def close_matches(round: Round, pairings: Sequence[Pairing]) -> None:
    """Delete these tables' matches. A penalty that was applied there becomes pending again."""
    if playing := {pairing.pk: pairing.match_id for pairing in pairings if pairing.match_id}:
        Pairing.objects.filter(pk__in=playing).update(match=None, extra_minutes=0)
        JudgeCall.objects.filter(pairing__in=playing).delete()
        seated = PairingSide.objects.filter(pairing__in=playing).values("entry")
        DeckCheck.objects.filter(entry__in=seated, round=round.number, outcome="").delete()
        _remember_seating(round, playing)
        delete_matches(list(playing.values()))
    Penalty.objects.filter(pairing__in=[pairing.pk for pairing in pairings]).update(pairing=None)


def give_numbers(round: Round, numbers: Mapping[Pairing, int]) -> None:
    """Give a table a free number, or two tables each other's. Their matches go on."""
    playing = {pairing.match_id: pairing for pairing in numbers if pairing.match_id}
    _remember_seating(round, [pairing.pk for pairing in playing.values()])
    # No two tables may share a number even for a moment, and no table is numbered 0.
    for pairing, number in [(next(iter(numbers)), 0), *reversed(list(numbers.items()))]:
        pairing.table = number
        pairing.save(update_fields=["table"])
    for pairing in playing.values():
        checks_at(pairing).update(table=pairing.table)
    for match in lock_matches(playing):
        match.title = _title(round, playing[match.pk].table)
        match.touch("title")


def begun_tables(pairings: Sequence[Pairing]) -> list[Pairing]:
    """Lock the tables' matches, and return the tables that have a result or a recorded game."""
    ids = [pairing.match_id for pairing in pairings if pairing.match_id]
    begun = {match.pk for match in lock_matches(ids) if match.result_id}
    begun.update(MatchGame.objects.filter(match__in=ids).values_list("match", flat=True))
    return [pairing for pairing in pairings if pairing.match_id in begun]


def _remember_seating(round: Round, pairing_ids: Collection[int]) -> None:
    places = PairingSide.objects.filter(pairing__in=pairing_ids)
    seated: dict[int | None, list[int]] = defaultdict(list)
    for table, entry in places.order_by("pairing__table", "position").values_list(
        "pairing__table", "entry"
    ):
        seated[table].append(entry)
    where = {"event_id": round.event_id, "round": round.number}
    former = FormerTable.objects.filter(**where, table__in=seated).values_list("table", "entries")
    known = {(table, *entries) for table, entries in former}
    new = [(table, entries) for table, entries in seated.items() if (table, *entries) not in known]
    insert_rows(FormerTable, ["table", "entries"], new, **where)
