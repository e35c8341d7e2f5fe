"""Who is due which prize."""

from collections.abc import Iterable
from typing import NamedTuple

from tournaments.models import Entry, Event, Round
from tournaments.prizes import Prize, prize_for, read_prizes
from tournaments.selectors.listings import StandingsRow, final_rows
from tournaments.selectors.rounds import current_round
from tournaments.selectors.rows import EntryRow


class PrizeRow(NamedTuple):
    placing: StandingsRow
    due: str
    given: str
    #: Its place can move only by a correction or a disqualification.
    final: bool

    @property
    def handed_out(self) -> bool:
        return bool(self.given) and self.given == self.due


def prize_due(prizes: Iterable[Prize], entry: Entry | EntryRow, place: int) -> str:
    return "" if entry.status == Entry.Status.DISQUALIFIED else prize_for(prizes, place)


def missed_the_cut(entry: Entry | EntryRow, round: Round | None) -> bool:
    """Return whether a bracket is being played in this round, and the entry has no part in it."""
    return round is not None and round.knockout and entry.seed is None


def prize_rows(event: Event) -> list[PrizeRow]:
    """Return every placing, with the prize that it is due and the one that it was handed."""
    prizes, round = read_prizes(event.prizes), current_round(event)
    given = dict(event.entries.exclude(prize_given="").values_list("pk", "prize_given"))
    return [
        PrizeRow(
            row,
            prize_due(prizes, row.entry, row.place),
            given.get(row.entry.pk, ""),
            final=event.finished
            or bool(row.standing.kept_from)
            or missed_the_cut(row.entry, round),
        )
        for row in (final_rows(event) if event.started_at else ())
    ]


def prize_winners(event: Event) -> list[PrizeRow]:
    return [row for row in prize_rows(event) if row.due or row.given]
