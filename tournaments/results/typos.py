"""Names that look like slips of the pen. They are told of, and never mended unasked."""

from collections.abc import Iterator
from itertools import pairwise

from files.names import similar_names
from tournaments.results.values import PastEvent

#: Each is compared with everyone who left. More latecomers than this are no slips.
_MAX_COMPARED = 50


def typo_warnings(past: PastEvent) -> Iterator[str]:
    """Whoever first plays in the very round that someone of nearly that name is missing from."""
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
