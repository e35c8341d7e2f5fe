"""Entries and tables as plain values, for the live pages. Each list takes one query."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet
from msgspec import Struct

from hall.paths import path_to
from hall.prepared import prepared
from matches.models import Result
from matches.scores import Score, describe_score
from tournaments.models import Entry, EntryVersion, Event, Member, Pairing, PairingSide, Round
from tournaments.slips import SlipBox, slip_boxes

_KINDS = dict(Pairing.Kind.choices)
#: A row for each player at a table.
_TABLE = (
    *("pairing", "round__event", "pairing__table", "pairing__kind", "pairing__games"),
    *("pairing__extra_minutes", "round", "round__number", "round__label", "round__knockout"),
    *(f"pairing__match{name}" for name in ("", "__best_of", "__running_total", "__ladder")),
    "pairing__featured",
)
_RESULT = tuple(
    f"pairing__match__result__{name}"
    for name in "status number on_time agreed reported_by wins draws forfeit all_lose".split()  # noqa: SIM905
)
_PLACE = ("entry", "entry__status", "entry__seed", "entry__counted_meetings", "position", "sides")
_PLAYER = ("entry__members__player", "entry__members__player__name")
_RESULT_AT, _PLACE_AT = len(_TABLE), len(_TABLE) + len(_RESULT)


class EntryRow(Struct):
    pk: int
    status: str
    seed: int | None
    counted_meetings: int | None
    #: The id and the name of each of its players.
    players: list[tuple[int, str]]
    name: str
    url: str

    def __str__(self) -> str:
        return self.name

    @property
    def active(self) -> bool:
        return self.status == Entry.Status.ACTIVE

    @property
    def status_label(self) -> str:
        return Entry.Status(self.status).label

    @property
    def has_left(self) -> bool:
        return self.status in Entry.LEFT


class PlaceRow(Struct):
    entry: EntryRow
    position: int
    sides: list[str]
    #: The games that it won, once the result is confirmed.
    wins: str
    won: bool

    def __str__(self) -> str:
        return self.entry.name

    @property
    def plays_as(self) -> str:
        return " & ".join(self.sides)

    @property
    def seats(self) -> list[tuple[int, str, str]]:
        """Each player's id, name and side, which is blank in a game that has none."""
        sides = self.sides or [""] * len(self.entry.players)
        return [(*player, side) for player, side in zip(self.entry.players, sides, strict=True)]


class ResultRow(Struct):
    """The latest version of a table's result, confirmed or not."""

    status: str
    number: int
    on_time: bool
    agreed: list[int]
    reported_by: int | None
    score: Score


class TableRow(Struct):
    pk: int
    event_id: int
    table: int | None
    kind: str
    games: list[int] | None
    extra_minutes: int
    round_id: int
    round_number: int
    round_label: str
    knockout: bool
    match_id: int | None
    best_of: int | None
    running_total: bool | None
    ladder: str | None
    featured: bool
    result: ResultRow | None
    #: The confirmed score.
    score: Score | None
    places: list[PlaceRow]

    def __str__(self) -> str:
        return f"Table {self.table}" if self.table else _KINDS[self.kind]

    @property
    def number(self) -> str:
        return str(self.table or "–")

    @property
    def round(self) -> str:
        return self.round_label or f"Round {self.round_number}"

    @property
    def url(self) -> str:
        return path_to("tournaments:table", self.event_id, self.pk)

    @property
    def match_url(self) -> str:
        return path_to("matches:match", self.match_id) if self.match_id else ""

    @property
    def entries(self) -> list[EntryRow]:
        return [place.entry for place in self.places]

    @property
    def names(self) -> str:
        return " v ".join(place.entry.name for place in self.places)

    @property
    def in_play(self) -> bool:
        return self.match_id is not None and self.score is None

    @property
    def disputed(self) -> bool:
        return self.result is not None and self.result.status == Result.Status.DISPUTED

    @property
    def result_words(self) -> str:
        names = [place.entry.name for place in self.places]
        return describe_score(self.result.score, names) if self.result else ""

    @property
    def boxes(self) -> list[SlipBox]:
        best_of = 1 if self.running_total else self.best_of
        return slip_boxes(len(self.places), best_of, draws=not self.knockout) if best_of else []

    @property
    def agreeing(self) -> set[int]:
        """The positions that have reported or confirmed the result."""
        if self.result is None:
            return set()
        reporter = self.result.reported_by
        own = (place.position for place in self.places if reporter in dict(place.entry.players))
        return {*self.result.agreed, *own}


def entry_rows(event: Event) -> dict[int, EntryRow]:
    """Return the event's entries by id, in the order in which they were made."""
    members = Member.objects.filter(event=event).order_by("entry_id", "pk")
    rows = members.values_list(*_PLACE[:4], "player", "player__name")
    return {
        entry[0]: _entry(event.pk, entry, [row[-2:] for row in own])
        for entry, own in groupby(rows, itemgetter(slice(4)))
    }


def table_rows(round: Round) -> list[TableRow]:
    return _tables(_of_round(round.pk))


def rows_of_tables(pairings: QuerySet[Pairing]) -> list[TableRow]:
    return _tables(_seated(PairingSide.objects.filter(pairing__in=list(pairings))))


def find_table(event_id: int, pairing_id: int) -> TableRow | None:
    return next(iter(_tables(_at_table(event_id, pairing_id))), None)


def rows_changed_since(round: Round, version: int) -> list[TableRow]:
    """Return the round's tables at which an entry has had a change since this version."""
    return _tables(_changed_since(round.event_id, round.pk, version))


def rows_played_by(entry_id: int) -> list[TableRow]:
    """Return the entry's tables of the published rounds, the latest first."""
    return _tables(_played_by(entry_id))[::-1]


@prepared
def _of_round(round_id: int) -> QuerySet[PairingSide, Any]:
    return _seated(PairingSide.objects.filter(round=round_id))


@prepared
def _at_table(event_id: int, pairing_id: int) -> QuerySet[PairingSide, Any]:
    return _seated(PairingSide.objects.filter(round__event=event_id, pairing=pairing_id))


@prepared
def _changed_since(event_id: int, round_id: int, version: int) -> QuerySet[PairingSide, Any]:
    changed = EntryVersion.objects.filter(event=event_id, number__gt=version).values("pk")
    own = PairingSide.objects.filter(round=round_id, entry__in=changed).values("pairing")
    return _seated(PairingSide.objects.filter(round=round_id, pairing__in=own))


@prepared
def _played_by(entry_id: int) -> QuerySet[PairingSide, Any]:
    places = PairingSide.objects.filter(pairing__places__entry=entry_id)
    return _seated(places.filter(round__published_at__isnull=False))


def _seated(places: QuerySet[PairingSide]) -> QuerySet[PairingSide, Any]:
    """PostgreSQL reorders only eight tables, so a subquery alone would narrow `places` last."""
    order = ("pairing_id", "position", "entry__members__pk")
    return places.values_list(*_TABLE, *_RESULT, *_PLACE, *_PLAYER).order_by(*order)


def _tables(rows: Iterable[tuple[Any, ...]]) -> list[TableRow]:
    tables = [_table(list(own)) for _, own in groupby(rows, itemgetter(0))]
    return sorted(tables, key=lambda each: (each.round_number, not each.table, each.table or 0))


def _table(rows: list[tuple[Any, ...]]) -> TableRow:
    first = rows[0]
    status, number, on_time, agreed, reporter, wins, *rest = first[_RESULT_AT:_PLACE_AT]
    result = wins and ResultRow(
        status, number, on_time, agreed, reporter, Score(tuple(wins), *rest)
    )
    score = result.score if result and result.status == Result.Status.CONFIRMED else None
    winner, places = score and score.winner, []
    for (*entry, position, sides), own in groupby(rows, itemgetter(slice(_PLACE_AT, -2))):
        seated = _entry(first[1], entry, [row[-2:] for row in own])
        games = str(score.wins[position]) if score else ""
        places.append(PlaceRow(seated, position, sides, games, winner == position))
    fields: list[Any] = [*first[:_RESULT_AT], result, score, places]
    return TableRow(*fields)


def _entry(event_id: int, facts: Any, players: list[Any]) -> EntryRow:
    name = " & ".join(name for _, name in players)
    pk, status, seed, meetings = facts
    url = path_to("tournaments:entry", event_id, pk)
    return EntryRow(pk, status, seed, meetings, players, name, url)
