"""Who is due which prize."""

from typing import NamedTuple

from tournaments.models import Entry, Event
from tournaments.prizes import prize_for, read_prizes
from tournaments.selectors.listings import StandingsRow, final_rows


class PrizeRow(NamedTuple):
    placing: StandingsRow
    due: str
    given: str
    #: Its place can move only by a correction or a disqualification.
    final: bool

    @property
    def handed_out(self) -> bool:
        return bool(self.given) and self.given == self.due


def prize_due(event: Event, entry: Entry, place: int) -> str:
    barred = entry.status == Entry.Status.DISQUALIFIED
    return "" if barred else prize_for(read_prizes(event.prizes), place)


def prize_rows(event: Event) -> list[PrizeRow]:
    """Return every placing, with the prize that it is due and the one that it was handed."""
    prizes = read_prizes(event.prizes)
    given = dict(event.entries.exclude(prize_given="").values_list("pk", "prize_given"))
    return [
        PrizeRow(
            row,
            "" if row.entry.status == Entry.Status.DISQUALIFIED else prize_for(prizes, row.place),
            given.get(row.entry.pk, ""),
            final=event.finished or row.standing.kept_from is not None,
        )
        for row in (final_rows(event) if event.started_at else ())
    ]


def prize_winners(event: Event) -> list[PrizeRow]:
    return [row for row in prize_rows(event) if row.due or row.given]
