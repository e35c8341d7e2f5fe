"""The steps of a rating change, recomputed for display from the ratings before the match."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ratings import elo
from ratings.models import MatchOutcome, RatingChange


@dataclass(frozen=True)
class RatingCalculation:
    change: RatingChange
    #: All the rating changes of the match, including `change`.
    match_changes: Sequence[RatingChange]

    @cached_property
    def sides(self) -> list[list[RatingChange]]:
        numbers = sorted({change.side for change in self.match_changes})
        return [[c for c in self.match_changes if c.side == side] for side in numbers]

    @property
    def team(self) -> list[RatingChange]:
        return [change for change in self.match_changes if change.side == self.change.side]

    @property
    def opponents(self) -> list[list[RatingChange]]:
        return [side for side in self.sides if self.change not in side]

    @cached_property
    def terms(self) -> list[elo.EloTerm]:
        ratings = [[change.before for change in side] for side in self.sides]
        wins = [side[0].wins for side in self.sides]
        all_lose = all(change.verdict == MatchOutcome.LOST for change in self.match_changes)
        return elo.terms_for_side(ratings, wins, self.sides.index(self.team), all_lose)

    @property
    def terms_by_opponent(self) -> list[tuple[list[RatingChange], elo.EloTerm]]:
        return list(zip(self.opponents, self.terms, strict=True))

    @property
    def mean_change(self) -> float:
        return elo.mean_change(self.terms)

    @property
    def floored(self) -> bool:
        return self.change.before + self.mean_change < elo.FLOOR

    @property
    def score(self) -> str:
        """The games that each side won, with this player's side first."""
        return "–".join(str(side[0].wins) for side in (self.team, *self.opponents))
