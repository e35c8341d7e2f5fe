"""The places of an event, as its text, its picture and its file all tell them."""

from dataclasses import dataclass
from typing import NamedTuple

from django.template.defaultfilters import date as format_date
from django.utils import timezone

from tournaments.models import Entry, Event
from tournaments.selectors.listings import StandingsRow, final_rows, standings_rows
from tournaments.selectors.rounds import rounds_so_far


class SharedPlace(NamedTuple):
    place: int
    name: str
    #: Such as "9 pts" and "3–0–0". Both are blank in a knockout.
    points: str
    record: str
    #: "champion", "disqualified" or blank.
    remark: str


@dataclass(frozen=True)
class SharedResults:
    event: Event
    heading: str
    rows: list[StandingsRow]

    @property
    def about(self) -> str:
        day = format_date(timezone.localtime(self.event.starts_at), "j F Y")
        return f"{describe_event(self.event)} · {day}"

    def places(self, most: int) -> list[SharedPlace]:
        return [self._place(row) for row in self.rows[:most]]

    def _place(self, row: StandingsRow) -> SharedPlace:
        barred = row.entry.status == Entry.Status.DISQUALIFIED
        remark = "champion" if row.champion else "disqualified" if barred else ""
        if self.event.is_knockout:
            return SharedPlace(row.place, row.entry.name, "", "", remark)
        points = f"{row.standing.points} {'pt' if row.standing.points == 1 else 'pts'}"
        record = "–".join(map(str, row.standing.record))
        return SharedPlace(row.place, row.entry.name, points, record, remark)


def shared_results(event: Event) -> SharedResults:
    rounds = rounds_so_far(event)
    if event.finished:
        return SharedResults(event, "Final places", final_rows(event))
    if not rounds:
        when = format_date(timezone.localtime(event.starts_at), "l j F, H:i T")
        return SharedResults(event, f"Starts {when}", [])
    if event.is_knockout:
        return SharedResults(event, "Places so far", final_rows(event))
    last = rounds[-1]
    heading = "Standings before the cut" if last.knockout else f"Standings, round {last.number}"
    return SharedResults(event, heading, standings_rows(event))


def describe_event(event: Event) -> str:
    cut = f", top {event.cut_size}" if event.cut_size else ""
    return f"{event.definition.name} · {event.get_structure_display()}{cut}"
