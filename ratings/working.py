"""The arithmetic of a rating change, worked again from the stored ratings before the match."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ratings import elo
from ratings.models import RatingChange, Verdict


@dataclass(frozen=True)
class Working:
    change: RatingChange
    #: Every change of that match, its own included.
    table: Sequence[RatingChange]

    @cached_property
    def sides(self) -> list[list[RatingChange]]:
        numbers = sorted({change.side for change in self.table})
        return [[change for change in self.table if change.side == side] for side in numbers]

    @property
    def team(self) -> list[RatingChange]:
        return [change for change in self.table if change.side == self.change.side]

    @property
    def opponents(self) -> list[list[RatingChange]]:
        return [side for side in self.sides if self.change not in side]

    @cached_property
    def terms(self) -> list[elo.Term]:
        ratings = [[change.before for change in side] for side in self.sides]
        wins = [side[0].wins for side in self.sides]
        all_lose = all(change.verdict == Verdict.LOST for change in self.table)
        return elo.terms(ratings, wins, self.sides.index(self.team), all_lose)

    @property
    def against(self) -> list[tuple[list[RatingChange], elo.Term]]:
        return list(zip(self.opponents, self.terms, strict=True))

    @property
    def mean_change(self) -> float:
        return elo.mean_change(self.terms)

    @property
    def floored(self) -> bool:
        return self.change.before + self.mean_change < elo.FLOOR

    @property
    def score(self) -> str:
        """The games won, its own side's first."""
        return "–".join(str(side[0].wins) for side in (self.team, *self.opponents))
