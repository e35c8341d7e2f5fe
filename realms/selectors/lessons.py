"""Reads where a guided game has got to. Nothing is stored for that: the position says it."""

from games.bots.lessons import Moment, walk_through
from matches.models import Match, MatchGame


def lesson_moment(match: Match, game: MatchGame) -> Moment | None:
    """Return None unless the game is a guided one that is still in step with its lesson.

    It leaves the lesson if the table is overruled, or if an upgrade changes the lesson.
    """
    if not match.guided or game.awarded:
        return None
    return walk_through(match.definition).find(game.snapshot)
