"""Computes standings and tiebreakers in exact fractions, keeping the figures behind them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Any, Literal, NamedTuple

RoundResult = Literal["win", "draw", "loss"]

SWISS_TIEBREAKERS = ("omw", "gw", "ogw")
ROUND_ROBIN_TIEBREAKERS = ("h2h", "gw", "ogw")
TIEBREAKERS = ("h2h", *SWISS_TIEBREAKERS)
GAME_WIN, GAME_DRAW = 3, 1


@dataclass(frozen=True)
class Scoring:
    win: int = 3
    draw: int = 1
    loss: int = 0
    #: A lower percentage is raised to this.
    floor: Fraction = Fraction(1, 3)
    #: Any of `TIEBREAKERS`, in the order in which they apply: after points, and before the lot.
    tiebreakers: tuple[str, ...] = SWISS_TIEBREAKERS


class TableResult(NamedTuple):
    """One table's result: the games that each entry won, and the games drawn.

    For a single entry, `wins` is its games won and lost. That is a bye if it won more, and
    otherwise an assigned loss. A forfeit that nobody wins is a loss for everyone.
    """

    round: int
    entries: tuple[int, ...]
    wins: tuple[int, ...]
    draws: int = 0
    forfeit: bool = False


class RoundRecord(NamedTuple):
    """One entry's result in one round. `won`, `lost` and `drawn` count games."""

    round: int
    opponents: tuple[int, ...]
    verdict: RoundResult
    points: int
    won: int
    lost: int
    drawn: int


class WinPercentage(NamedTuple):
    """A match-win or game-win percentage. `value` is `earned` / `possible`, at least the floor."""

    earned: int
    possible: int
    value: Fraction

    @property
    def unfloored(self) -> Fraction:
        return Fraction(self.earned, self.possible or 1)

    @property
    def floored(self) -> bool:
        return self.value > self.unfloored


class HeadToHead(NamedTuple):
    """The points that an entry took from the `rivals` with whom it is tied."""

    rivals: tuple[int, ...]
    points: int


@dataclass(frozen=True)
class Standing:
    """An entry's rank. `omw` and `ogw` are its opponents' mean `match_win` and `game_win`."""

    rank: int
    entry: int
    points: int
    omw: Fraction
    ogw: Fraction
    match_win: WinPercentage
    game_win: WinPercentage
    #: An opponent is listed once for each meeting.
    opponents: tuple[int, ...]
    rounds: tuple[RoundRecord, ...]
    #: Why the entry above is ahead: "advance", "drop", "points", a tiebreaker or "lot".
    behind_on: str | None
    #: One for its tie, and one more for each smaller tie that this leaves it in.
    head_to_head: tuple[HeadToHead, ...] = ()
    #: If others advanced and it did not, the round whose standings gave it its rank.
    kept_from: int | None = None

    @property
    def h2h(self) -> tuple[int, ...]:
        return tuple(tie.points for tie in self.head_to_head)

    @property
    def gw(self) -> Fraction:
        return self.game_win.value

    @property
    def byes(self) -> int:
        return sum(record.verdict == "win" and not record.opponents for record in self.rounds)

    @property
    def record(self) -> tuple[int, int, int]:
        """The matches won, lost and drawn."""
        verdicts = [record.verdict for record in self.rounds]
        return verdicts.count("win"), verdicts.count("loss"), verdicts.count("draw")


def compute_standings(
    entries: Sequence[int],
    results: Sequence[TableResult],
    scoring: Scoring | None = None,
    counted_meetings: Mapping[int, int] | None = None,
    out_after: Mapping[int, int] | None = None,
) -> list[Standing]:
    """Rank `entries`, including dropped ones. Pass them in the order of their lots.

    `counted_meetings` has those who left a round robin part way, each with the number of matches
    against them that count for an opponent. Those with none are ranked last.

    `out_after` has those who were left behind when others advanced, each with the round. They are
    ranked below the rest, in the order that they had after it.
    """
    scoring, counted, out_after = scoring or Scoring(), counted_meetings or {}, out_after or {}
    kept = _kept_ranks(entries, results, scoring, out_after)
    rounds = _round_records(entries, results, scoring)
    if counted:
        rounds = {entry: _counted_records(own, counted) for entry, own in rounds.items()}
    match_win = {entry: _match_percentage(own, scoring) for entry, own in rounds.items()}
    game_win = {entry: _game_percentage(own, scoring) for entry, own in rounds.items()}
    met = {e: tuple(other for r in own for other in r.opponents) for e, own in rounds.items()}

    # Whole numbers over one denominator add and sort many times faster than fractions do.
    percentages = (*match_win.values(), *game_win.values())
    unit = lcm(scoring.floor.denominator, *{each.value.denominator for each in percentages})
    unit *= lcm(*{len(opponents) or 1 for opponents in met.values()})
    floor = _numerator_over(unit, scoring.floor)
    mw = {entry: _numerator_over(unit, percentage.value) for entry, percentage in match_win.items()}
    gw = {entry: _numerator_over(unit, percentage.value) for entry, percentage in game_win.items()}
    figures: dict[str, Mapping[int, Any]] = {
        "advance": {entry: -kept.get(entry, 0) for entry in entries},
        "drop": {entry: counted.get(entry) != 0 for entry in entries},
        "points": {entry: percentage.earned for entry, percentage in match_win.items()},
        "omw": {entry: _mean(mw, met[entry], floor) for entry in entries},
        "gw": gw,
        "ogw": {entry: _mean(gw, met[entry], floor) for entry in entries},
        "lot": {entry: -lot for lot, entry in enumerate(entries)},
    }
    criteria: dict[str, Mapping[int, Any]] = {}
    ties: dict[int, list[HeadToHead]] = defaultdict(list)
    for name in ("advance", "drop", "points", *scoring.tiebreakers, "lot"):
        if name == "h2h":
            for tied in _ties({e: tuple(of[e] for of in criteria.values()) for e in entries}):
                _play_off(tied, rounds, ties)
            figures[name] = {entry: [tie.points for tie in ties[entry]] for entry in entries}
        criteria[name] = figures[name]
    ranked = sorted(entries, key=lambda e: [of[e] for of in criteria.values()], reverse=True)

    table: list[Standing] = []
    for rank, entry in enumerate(ranked, 1):
        table.append(
            Standing(
                rank=rank,
                entry=entry,
                points=figures["points"][entry],
                omw=Fraction(figures["omw"][entry], unit),
                ogw=Fraction(figures["ogw"][entry], unit),
                match_win=match_win[entry],
                game_win=game_win[entry],
                opponents=met[entry],
                rounds=tuple(rounds[entry]),
                behind_on=_first_difference(criteria, table[-1].entry, entry) if table else None,
                head_to_head=tuple(ties.get(entry, ())),
                kept_from=out_after.get(entry),
            )
        )
    return table


def _kept_ranks(
    entries: Sequence[int],
    results: Sequence[TableResult],
    scoring: Scoring,
    out_after: Mapping[int, int],
) -> dict[int, int]:
    """Return the ranks that those who are out had when the last of them went out."""
    if not out_after:
        return {}
    last = max(out_after.values())
    until_then = [result for result in results if result.round <= last]
    out_before = {entry: round for entry, round in out_after.items() if round < last}
    table = compute_standings(entries, until_then, scoring, out_after=out_before)
    return {row.entry: row.rank for row in table if row.entry in out_after}


def _round_records(
    entries: Sequence[int], results: Iterable[TableResult], scoring: Scoring
) -> dict[int, list[RoundRecord]]:
    worth = {"win": scoring.win, "draw": scoring.draw, "loss": scoring.loss}
    rounds: dict[int, list[RoundRecord]] = {entry: [] for entry in entries}
    for number, table, wins, drawn, forfeit in sorted(results, key=lambda o: o.round):
        most = max(wins)
        best: RoundResult = "win" if wins.count(most) == 1 else "draw"
        if (forfeit and not most) or (len(table) == 1 and best == "draw"):
            best = "loss"
        for seat, entry in enumerate(table):
            verdict: RoundResult = best if wins[seat] == most else "loss"
            if len(table) > 2:
                # A pod's score only says who came first, so it counts as one game.
                games = int(verdict == "win"), int(verdict == "loss"), int(verdict == "draw")
            else:
                games = wins[seat], wins[1 - seat], drawn
            others = table[:seat] + table[seat + 1 :]
            rounds[entry].append(RoundRecord(number, others, verdict, worth[verdict], *games))
    return rounds


def _counted_records(own: Sequence[RoundRecord], counted: Mapping[int, int]) -> list[RoundRecord]:
    meetings, kept = Counter[int](), []
    for record in own:
        meetings.update(record.opponents)
        if all(meetings[other] <= counted[other] for other in record.opponents if other in counted):
            kept.append(record)
    return kept


def _ties(figures: Mapping[int, object]) -> list[list[int]]:
    level: dict[object, list[int]] = defaultdict(list)
    for entry, figure in figures.items():
        level[figure].append(entry)
    return [tied for tied in level.values() if len(tied) > 1]


def _play_off(
    tied: Sequence[int],
    rounds: Mapping[int, Sequence[RoundRecord]],
    ties: Mapping[int, list[HeadToHead]],
) -> None:
    """Add the points that the tied took from each other, and again for any who are still level.

    It adds nothing unless they have all met equally often, since the rest had less to win.
    """
    among, points, meetings = set(tied), dict.fromkeys(tied, 0), Counter[tuple[int, int]]()
    for entry in tied:
        for record in rounds[entry]:
            for rival in among.intersection(record.opponents):
                meetings[entry, rival] += 1
                points[entry] += record.points
    if len(meetings) < len(tied) * (len(tied) - 1) or len(set(meetings.values())) > 1:
        return
    for entry in tied:
        ties[entry].append(HeadToHead(tuple(e for e in tied if e != entry), points[entry]))
    for smaller in _ties(points):
        if len(smaller) < len(tied):
            _play_off(smaller, rounds, ties)


def _match_percentage(rounds: Sequence[RoundRecord], scoring: Scoring) -> WinPercentage:
    return _percentage(sum(record.points for record in rounds), scoring.win * len(rounds), scoring)


def _game_percentage(rounds: Sequence[RoundRecord], scoring: Scoring) -> WinPercentage:
    earned = sum(GAME_WIN * record.won + GAME_DRAW * record.drawn for record in rounds)
    games = sum(record.won + record.lost + record.drawn for record in rounds)
    return _percentage(earned, GAME_WIN * games, scoring)


def _percentage(earned: int, possible: int, scoring: Scoring) -> WinPercentage:
    return WinPercentage(earned, possible, max(Fraction(earned, possible or 1), scoring.floor))


def _numerator_over(unit: int, value: Fraction) -> int:
    return value.numerator * unit // value.denominator


def _mean(values: Mapping[int, int], entries: Sequence[int], default: int) -> int:
    return sum(map(values.__getitem__, entries)) // len(entries) if entries else default


def _first_difference(criteria: Mapping[str, Mapping[int, Any]], above: int, below: int) -> str:
    return next(name for name, figure in criteria.items() if figure[above] != figure[below])
