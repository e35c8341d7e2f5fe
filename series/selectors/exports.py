"""Writes a series' table as CSV."""

from django.utils import timezone
from django.utils.text import slugify

from files.sheets import write_csv
from series.models import Series
from series.selectors.standings import counting_events, scores_of, shared_table

_COLUMNS = ("rank", "player", "points", "events", "titles", "wins", "best_place")


def export_table(series: Series) -> tuple[str, bytes]:
    """Return the file's name and content. Each event has a column, with the points that it gave."""
    table, events = shared_table(series), counting_events(series)
    scores = scores_of(series, events, [row for row, _ in table])
    days = [f"{timezone.localdate(event.starts_at)} {event}" for event in events]
    rows: list[list[object]] = [[*_COLUMNS, *days]]
    for (row, name), own in zip(table, scores, strict=True):
        given = [score.points if score else None for score in own]
        totals = row.points, row.events, row.titles, row.wins, row.place
        rows.append([row.rank, name, *totals, *given])
    return f"{slugify(series.name) or 'series'}.csv", write_csv(rows).encode("utf-8-sig")
