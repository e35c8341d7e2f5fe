"""A match's score, as a plain value."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

MAX_DRAWS = 9


@dataclass(frozen=True)
class Score:
    """The games that each side won, and the games drawn.

    In a pod, the sides tied for first have the same wins. A forfeit is a match that was not played:
    it is never rated, and if nobody wins it, all lose. `all_lose` marks a match that was played and
    that all sides lost, which is rated.
    """

    wins: tuple[int, ...]
    draws: int = 0
    forfeit: bool = False
    all_lose: bool = False

    @property
    def leaders(self) -> tuple[int, ...]:
        """The side that won, or the sides that drew."""
        most = max(self.wins)
        if self.all_lose or (self.forfeit and not most):
            return ()
        return tuple(side for side, wins in enumerate(self.wins) if wins == most)

    @property
    def winner(self) -> int | None:
        return self.leaders[0] if len(self.leaders) == 1 else None

    def problem(self, sides: int, best_of: int) -> str | None:
        """Return why a match cannot end with this score, or None. Draws do not count towards N."""
        if len(self.wins) != sides:
            return f"The score needs a number of wins for each of the {sides} sides."
        if min(*self.wins, self.draws) < 0:
            return "A score cannot be negative."
        needed = best_of // 2 + 1
        if max(self.wins) > needed or (sides == 2 and sum(self.wins) > best_of):
            return f"{self} is not possible in a best of {best_of}, which ends at {needed} won."
        if self.draws > MAX_DRAWS:
            return f"A match has at most {MAX_DRAWS} drawn games."
        return None

    def __str__(self) -> str:
        return "–".join(map(str, (*self.wins, self.draws) if self.draws else self.wins))


class ScoreChange(StrEnum):
    """What has become of the score that counts for a match."""

    CONFIRMED = auto()
    CORRECTED = auto()
    WITHDRAWN = auto()

    @classmethod
    def between(cls, before: Score | None, after: Score | None) -> "ScoreChange | None":
        if before == after:
            return None
        return cls.WITHDRAWN if after is None else cls.CORRECTED if before else cls.CONFIRMED


def usual_scores(sides: int, best_of: int) -> list[Score]:
    """Return the scores to offer as buttons: each side's wins, the clearest first, and a draw."""
    needed = best_of // 2 + 1
    scores = [
        Score(tuple(needed if side == winner else lost for side in range(sides)))
        for winner in range(sides)
        for lost in range(needed if sides == 2 else 1)
    ]
    return [*scores, Score((needed - 1,) * sides, draws=1)]


INTENTIONAL_DRAW = Score((0, 0), draws=3)


def describe_score(score: Score, names: Sequence[str]) -> str:
    """Return a text such as "Ben wins 2–1", with the winner's games first."""
    if not score.leaders:
        return "Nobody showed up" if score.forfeit else "Nobody wins"
    if score == INTENTIONAL_DRAW:
        return "Intentional draw"
    if score.winner is None:
        if len(names) == 2:
            return f"Draw {score}" if any(score.wins) else "Draw"
        tied = [names[side] for side in score.leaders]
        listed = f"{', '.join(tied[:-1])} and {tied[-1]}"
        return "Draw" if len(tied) == len(names) else f"{listed} tie for first"
    wins = f"{names[score.winner]} wins"
    if score.forfeit:
        return f"{wins} by forfeit"
    return wins if len(names) > 2 else f"{wins} {score_for_side(score, score.winner)}"


def score_for_side(score: Score, side: int) -> Score:
    """Return the score with this side's games first."""
    wins = (score.wins[side], *score.wins[:side], *score.wins[side + 1 :])
    return Score(wins, score.draws, score.forfeit)
