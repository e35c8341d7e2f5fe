"""Standings and their tiebreakers, in exact fractions, with the working that a page shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Literal, NamedTuple, Self

Verdict = Literal["win", "draw", "loss"]

TIEBREAKERS = ("omw", "gw", "ogw")
GAME_WIN, GAME_DRAW = 3, 1


@dataclass(frozen=True)
class Scoring:
    win: int = 3
    draw: int = 1
    loss: int = 0
    #: No percentage counts for less.
    floor: Fraction = Fraction(1, 3)
    #: Any of `TIEBREAKERS`, in the order in which they apply: after points, and before the lot.
    tiebreakers: tuple[str, ...] = TIEBREAKERS


class Outcome(NamedTuple):
    """One table's result: the games that each entry won, and those drawn.

    An entry alone has two numbers, the games that it won and lost. It has a bye if it won more,
    and otherwise an assigned loss. A forfeit that nobody wins is a loss for all.
    """

    round: int
    entries: tuple[int, ...]
    wins: tuple[int, ...]
    draws: int = 0
    forfeit: bool = False

    @classmethod
    def bye(cls, round: int, entry: int) -> Self:
        return cls(round, (entry,), (2, 0))

    @classmethod
    def assigned_loss(cls, round: int, entry: int) -> Self:
        return cls(round, (entry,), (0, 2))


class Line(NamedTuple):
    """One entry's round. `won`, `lost` and `drawn` count games."""

    round: int
    opponents: tuple[int, ...]
    verdict: Verdict
    points: int
    won: int
    lost: int
    drawn: int


class Share(NamedTuple):
    """A percentage: `earned` of `possible` points, raised to the floor."""

    earned: int
    possible: int
    value: Fraction

    @property
    def unfloored(self) -> Fraction:
        return Fraction(self.earned, self.possible or 1)

    @property
    def floored(self) -> bool:
        return self.value > self.unfloored


@dataclass(frozen=True)
class Standing:
    """`omw` is the mean `match_win` of the `opponents`, and `ogw` their mean `game_win`."""

    rank: int
    entry: int
    points: int
    omw: Fraction
    ogw: Fraction
    match_win: Share
    game_win: Share
    #: Once for each meeting.
    opponents: tuple[int, ...]
    lines: tuple[Line, ...]
    #: What puts the entry above ahead: "points", a tiebreaker or "lot". None for the leader.
    behind_on: str | None

    @property
    def gw(self) -> Fraction:
        return self.game_win.value

    @property
    def byes(self) -> int:
        return sum(line.verdict == "win" and not line.opponents for line in self.lines)

    @property
    def record(self) -> tuple[int, int, int]:
        """Matches won, lost and drawn."""
        verdicts = [line.verdict for line in self.lines]
        return verdicts.count("win"), verdicts.count("loss"), verdicts.count("draw")


def standings(
    entries: Sequence[int], outcomes: Iterable[Outcome], scoring: Scoring | None = None
) -> list[Standing]:
    """Ranks `entries`, dropped ones too. They come in the order of their lots, the best first."""
    scoring = scoring or Scoring()
    lines = _lines(entries, outcomes, scoring)
    match_win = {entry: _match_share(own, scoring) for entry, own in lines.items()}
    game_win = {entry: _game_share(own, scoring) for entry, own in lines.items()}
    met = {e: tuple(other for line in own for other in line.opponents) for e, own in lines.items()}

    # Whole numbers over one denominator add and sort many times faster than fractions do.
    shares = (*match_win.values(), *game_win.values())
    unit = lcm(scoring.floor.denominator, *{share.value.denominator for share in shares})
    unit *= lcm(*{len(opponents) or 1 for opponents in met.values()})
    floor = _over(unit, scoring.floor)
    mw = {entry: _over(unit, share.value) for entry, share in match_win.items()}
    gw = {entry: _over(unit, share.value) for entry, share in game_win.items()}
    figures = {
        "points": {entry: share.earned for entry, share in match_win.items()},
        "omw": {entry: _mean(mw, met[entry], floor) for entry in entries},
        "gw": gw,
        "ogw": {entry: _mean(gw, met[entry], floor) for entry in entries},
        "lot": {entry: -lot for lot, entry in enumerate(entries)},
    }
    criteria = {name: figures[name] for name in ("points", *scoring.tiebreakers, "lot")}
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
                lines=tuple(lines[entry]),
                behind_on=_first_difference(criteria, table[-1].entry, entry) if table else None,
            )
        )
    return table


def _lines(
    entries: Sequence[int], outcomes: Iterable[Outcome], scoring: Scoring
) -> dict[int, list[Line]]:
    worth = {"win": scoring.win, "draw": scoring.draw, "loss": scoring.loss}
    lines: dict[int, list[Line]] = {entry: [] for entry in entries}
    for number, table, wins, drawn, forfeit in sorted(outcomes, key=lambda o: o.round):
        most = max(wins)
        best: Verdict = "win" if wins.count(most) == 1 else "draw"
        if (forfeit and not most) or (len(table) == 1 and best == "draw"):
            best = "loss"
        for seat, entry in enumerate(table):
            verdict: Verdict = best if wins[seat] == most else "loss"
            if len(table) > 2:
                # A pod's score only says who came first, so it counts as one game.
                games = int(verdict == "win"), int(verdict == "loss"), int(verdict == "draw")
            else:
                games = wins[seat], wins[1 - seat], drawn
            others = table[:seat] + table[seat + 1 :]
            lines[entry].append(Line(number, others, verdict, worth[verdict], *games))
    return lines


def _match_share(lines: Sequence[Line], scoring: Scoring) -> Share:
    return _share(sum(line.points for line in lines), scoring.win * len(lines), scoring)


def _game_share(lines: Sequence[Line], scoring: Scoring) -> Share:
    earned = sum(GAME_WIN * line.won + GAME_DRAW * line.drawn for line in lines)
    games = sum(line.won + line.lost + line.drawn for line in lines)
    return _share(earned, GAME_WIN * games, scoring)


def _share(earned: int, possible: int, scoring: Scoring) -> Share:
    return Share(earned, possible, max(Fraction(earned, possible or 1), scoring.floor))


def _over(unit: int, value: Fraction) -> int:
    return value.numerator * unit // value.denominator


def _mean(values: Mapping[int, int], entries: Sequence[int], default: int) -> int:
    return sum(map(values.__getitem__, entries)) // len(entries) if entries else default


def _first_difference(criteria: Mapping[str, Mapping[int, int]], above: int, below: int) -> str:
    return next(name for name, figure in criteria.items() if figure[above] != figure[below])
