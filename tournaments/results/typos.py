"""Warns of imported names that look like typos. The names are never changed."""

from collections.abc import Iterator
from itertools import pairwise

from files.names import similar_names
from tournaments.results.values import PastEvent

#: Only this many new names in a round are compared with the names that are missing from it.
_MAX_COMPARED = 50


def typo_warnings(past: PastEvent) -> Iterator[str]:
    """Yield a warning for each player who first appears just as a similar name disappears."""
    rounds = [{name: t for t in round.tables for name in t.entries} for round in past.rounds]
    seen: set[str] = set()
    for number, (before, now) in enumerate(pairwise(rounds), start=2):
        seen.update(before)
        missing = [name for name in before if name not in now]
        for name in [name for name in now if name not in seen][:_MAX_COMPARED]:
            for similar in similar_names(name, missing, limit=1):
                yield (
                    f'Line {now[name].line}: "{name}" first plays in round {number}, which has no '
                    f'row for "{similar}". They were read as two players.'
                )
