"""Works out a series' table from its players' places. It never touches the database."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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
    """How a player did in one event. Each member of a team has their team's."""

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

    def counted(self, finishes: Sequence[Finish]) -> list[Finish]:
        """Return those of one player's finishes that count. Of equal ones, the earlier does."""
        return sorted(finishes, key=self.points_for, reverse=True)[: self.best]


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


@dataclass(slots=True)
class _Tally:
    points: list[int]
    titles: int = 0
    wins: int = 0
    place: int | None = None


def build_table(finishes: Iterable[Finish], rules: Rules) -> list[TableRow]:
    """Rank the players. Those who are level on everything share a rank."""
    tallies: dict[int, _Tally] = {}
    for finish in finishes:
        if (tally := tallies.get(finish.player)) is None:
            tally = tallies[finish.player] = _Tally([])
        tally.points.append(rules.points_for(finish))
        if not finish.disqualified:
            tally.titles += finish.champion
            tally.wins += finish.wins
            if tally.place is None or finish.place < tally.place:
                tally.place = finish.place

    criteria = ("points", *rules.tiebreakers)
    figures = {player: _figures(tally, rules) for player, tally in tallies.items()}
    table: list[TableRow] = []
    above: list[float] = []
    for position, player in enumerate(sorted(tallies, key=lambda p: (figures[p], p)), 1):
        tally, own = tallies[player], figures[player]
        behind_on = next((c for c, a, b in zip(criteria, above, own, strict=False) if a != b), "")
        rank = table[-1].rank if own == above else position
        totals = int(-own[0]), len(tally.points), tally.titles, tally.wins, tally.place
        table.append(TableRow(rank, player, *totals, behind_on))
        above = own
    return table


def _figures(tally: _Tally, rules: Rules) -> list[float]:
    """Return the points and then the tiebreakers, each so that the lower figure is ahead."""
    tiebreakers = {
        "titles": -tally.titles,
        "wins": -tally.wins,
        "place": tally.place or float("inf"),
        "events": -len(tally.points),
    }
    points = sum(sorted(tally.points, reverse=True)[: rules.best])
    return [-points, *[tiebreakers[key] for key in rules.tiebreakers]]
