"""Reads a series' table from the finishes that are stored for its events."""

from collections.abc import Iterator, Sequence, Set
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from hall.prepared import prepared
from hall.sharing import shared
from series.models import Series, SeriesEvent
from series.table import Finish, TableRow, build_table
from tournaments.models import Event, EventVersion, Member, Place


class Standing(NamedTuple):
    row: TableRow
    name: str


class EventScore(NamedTuple):
    """What one event gave a player, and whether it is among the best that count."""

    finish: Finish
    points: int
    counts: bool


def series_version(series_id: int) -> int:
    """Return a number that changes with the series' settings, and with each finished event."""
    state = repr((_settings(series_id), _event_versions(series_id)))
    return int.from_bytes(blake2b(state.encode(), digest_size=6).digest())


@prepared
def _settings(series_id: int) -> QuerySet[Series, tuple[object, ...]]:
    return Series.objects.filter(pk=series_id).values_list()


@prepared
def _event_versions(series_id: int) -> QuerySet[EventVersion, tuple[int, int, bool]]:
    finished = EventVersion.objects.filter(event__in_series__series=series_id, has_places=True)
    return finished.order_by("event_id").values_list("event", "number", "event__in_series__final")


def table_of(series: Series, best: int | None = None) -> list[Standing]:
    """Return the table, with those who share a rank in the order of their names."""
    table = build_table(_finishes(series.parts.filter(final=False)), series.rules(best))
    names = {pk: (key, name) for pk, key, name in _names(series.pk)}
    # A player may have been merged into another between the two queries.
    rows = sorted((r for r in table if r.player in names), key=lambda r: (r.rank, names[r.player]))
    return [
        Standing(row._replace(behind_on=slot.behind_on), names[row.player][1])
        for row, slot in zip(rows, table, strict=False)
    ]


def shared_table(series: Series) -> list[Standing]:
    """Return `table_of`, which is worked out once for each version."""

    def work_out() -> list[Standing]:
        series.refresh_from_db()  # It was read before the version, and may have changed since.
        return table_of(series)

    version = series_version(series.pk)
    return shared(("series", series.pk), range(version, version + 1), work_out)


def _finishes(parts: QuerySet[SeriesEvent], players: Set[int] | None = None) -> Iterator[Finish]:
    rows = chain.from_iterable(parts.values_list("finishes", flat=True).iterator())
    return map(Finish._make, rows if players is None else (r for r in rows if r[0] in players))


@prepared
def _names(series_id: int) -> QuerySet[Player, tuple[int, str, str]]:
    entered = Member.objects.filter(event__in=_counting(series_id)).values("player")
    return Player.objects.filter(pk__in=entered).order_by().values_list("pk", "key", "name")


def _counting(series_id: int) -> QuerySet[SeriesEvent, int]:
    return SeriesEvent.objects.filter(series=series_id, final=False).values_list("event", flat=True)


def counting_events(series: Series) -> list[Event]:
    """Return the events that give points, the earliest first."""
    events = Event.objects.filter(pk__in=_counting(series.pk), status=Event.Status.FINISHED)
    return list(events.only("name", "game", "starts_at").reverse())


def scores_of(
    series: Series, events: Sequence[Event], rows: Sequence[TableRow]
) -> list[list[EventScore | None]]:
    """Return what each of the events gave the player of each row, or None if nothing."""
    rules, players = series.rules(), {row.player for row in rows}
    finishes = _finishes(series.parts.filter(event__in=events), players)
    found = {(each.player, each.event): each for each in finishes}

    def score(row: TableRow, event: int) -> EventScore | None:
        if (finish := found.get((row.player, event))) is None:
            return None
        points = rules.points_for(finish)
        return EventScore(finish, points, row.counts(points, event))

    ids = [event.pk for event in events]
    return [[score(row, event) for event in ids] for row in rows]


def champions_of(series: Series) -> QuerySet[Place]:
    """Return the winner of each of the series' finals."""
    finals = series.parts.filter(final=True).values("event")
    winners = Place.objects.filter(event__in=finals, champion=True).order_by("-event__starts_at")
    return winners.select_related("event", "entry").prefetch_related("entry__members")
