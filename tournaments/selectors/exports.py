"""Exports an event as CSV or JSON, and its places as CSV."""

from typing import Any

from django.utils.text import slugify

from accounts.actors import SPECTATOR, Actor
from files.sheets import write_csv
from tournaments.access import duty_of
from tournaments.models import Event
from tournaments.results import write_document, write_rows
from tournaments.selectors.events import entries_of
from tournaments.selectors.listings import final_rows
from tournaments.selectors.past_events import to_past_event
from tournaments.selectors.placings import placings_of
from tournaments.selectors.prizes import PrizeRow, prize_rows

MEDIA_TYPES = {"csv": "text/csv; charset=utf-8", "json": "application/json"}
PLACE_COLUMNS = (
    *("place", "player", "status", "points", "wins", "losses", "draws", "omw", "gw", "ogw"),
    *("prize", "prize_given"),
)


def export_event(event: Event, kind: str, *, by: Actor) -> tuple[str, bytes]:
    """Return the file's name and content. It has only what `by` can see on the event's pages."""
    if kind == "csv":
        content = write_rows(to_past_event(event, by=SPECTATOR)).encode("utf-8-sig")
    else:
        past = to_past_event(event, by=by)
        past.standings = exported_standings(event)
        past.champion = next(
            (row.entry.name for row in final_rows(event)[:1] if row.champion), None
        )
        content = write_document(past).encode()
    return f"{slugify(event.name) or 'event'}.{kind}", content


def exported_standings(event: Event) -> list[dict[str, Any]]:
    names = {entry.pk: entry.name for entry in entries_of(event)}
    return [
        {"rank": rank, "player": names[row.entry], "points": row.points}
        | {"omw": float(row.omw), "gw": float(row.gw), "ogw": float(row.ogw)}
        for rank, row, _ in placings_of(event)
    ]


def export_places(event: Event, *, by: Actor) -> tuple[str, bytes]:
    """Return the name and content of the places' CSV. The staff's says what was handed out."""
    rows = [_place_cells(row) for row in prize_rows(event)]
    columns = PLACE_COLUMNS if duty_of(by, event) else PLACE_COLUMNS[:-1]
    text = write_csv([columns, *(row[: len(columns)] for row in rows)])
    return f"{slugify(event.name) or 'event'}-places.csv", text.encode("utf-8-sig")


def _place_cells(row: PrizeRow) -> list[object]:
    placing, standing = row.placing, row.placing.standing
    status = "champion" if placing.champion else placing.entry.status
    tiebreakers = (f"{float(value):.6f}" for value in (standing.omw, standing.gw, standing.ogw))
    figures = (standing.points, *standing.record, *tiebreakers)
    return [placing.place, placing.entry.name, status, *figures, row.due, row.given]
