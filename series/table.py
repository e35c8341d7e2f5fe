"""Works out a series' table from its players' places. It never touches the database."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from operator import attrgetter, itemgetter
from typing import NamedTuple

#: Each tiebreaker, as the table states it. They look at all of a player's events, so it makes no
#: difference which of two equal events is the one that counts.
TIEBREAKERS = {
    "titles": "more events won",
    "wins": "more matches won",
    "place": "the best place in any event",
    "events": "more events played",
}


class Finish(NamedTuple):
    """How a player did in one event. Each member of a team has their team's.

    `SeriesEvent.finishes` stores these fields, in this order.
    """

    player: int
    event: int
    place: int
    match_points: int
    wins: int
    champion: bool
    disqualified: bool


@dataclass(frozen=True)
class Rules:
    by_match_points: bool = True
    place_points: Sequence[int] = ()
    for_playing: int = 0
    best: int | None = None
    tiebreakers: Sequence[str] = ()

    def points_for(self, finish: Finish) -> int:
        if finish.disqualified:
            return 0
        points = self.for_playing + (finish.match_points if self.by_match_points else 0)
        if finish.place <= len(self.place_points):
            points += self.place_points[finish.place - 1]
        return points


class TableRow(NamedTuple):
    rank: int
    player: int
    points: int
    events: int
    titles: int
    wins: int
    #: None if they were disqualified from every event.
    place: int | None
    #: What puts the row above ahead: "points" or a tiebreaker. Blank if it is level, or none.
    behind_on: str
    #: The points and the id of the weakest event that counts. Of equal ones the older does.
    last_counted: tuple[int, int]

    def counts(self, points: int, event: int) -> bool:
        """Return whether an event that gave the player these points is among their best."""
        least, last = self.last_counted
        return points > least or (points == least and event <= last)


def build_table(finishes: Iterable[Finish], rules: Rules) -> list[TableRow]:
    """Rank the players. Those who are level on everything share a rank."""
    by_player: dict[int, list[Finish]] = defaultdict(list)
    for finish in finishes:
        by_player[finish.player].append(finish)
    rows = [_unranked_row(own, rules) for own in by_player.values()]
    criteria = ("points", *rules.tiebreakers)
    ordered = sorted((_figures(row, criteria), row) for row in rows)
    table: list[TableRow] = []
    above: list[float] = []
    for position, (own, row) in enumerate(ordered, 1):
        behind_on = next((c for c, a, b in zip(criteria, above, own, strict=False) if a != b), "")
        rank = table[-1].rank if own == above else position
        table.append(row._replace(rank=rank, behind_on=behind_on))
        above = own
    return table


def _unranked_row(own: list[Finish], rules: Rules) -> TableRow:
    own.sort(key=attrgetter("event"))
    given = zip(map(rules.points_for, own), map(attrgetter("event"), own), strict=True)
    counted = sorted(given, key=itemgetter(0), reverse=True)[: rules.best]
    fair = [finish for finish in own if not finish.disqualified]
    return TableRow(
        rank=0,
        player=own[0].player,
        points=sum(map(itemgetter(0), counted)),
        events=len(own),
        titles=sum(map(attrgetter("champion"), fair)),
        wins=sum(map(attrgetter("wins"), fair)),
        place=min(map(attrgetter("place"), fair), default=None),
        behind_on="",
        last_counted=counted[-1],
    )


def _figures(row: TableRow, criteria: Sequence[str]) -> list[float]:
    """Return the row's figure for each criterion, so that the lower one is ahead."""
    return [row.place or inf if key == "place" else -getattr(row, key) for key in criteria]
