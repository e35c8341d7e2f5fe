"""Decides which of the players in a queue may meet."""

from collections.abc import Iterable
from dataclasses import dataclass

#: The rating gap that a player accepts at once, and how much it widens each second.
INITIAL_GAP = 50
GAP_PER_SECOND = 10


@dataclass(frozen=True)
class QueuedPlayer:
    id: int
    rating: float
    seconds: float

    @property
    def max_gap(self) -> int:
        return INITIAL_GAP + GAP_PER_SECOND * max(0, int(self.seconds))


def candidate_pairs(queue: Iterable[QueuedPlayer]) -> list[tuple[int, int]]:
    """Return every pair that may meet. The longest wait chooses first, by nearest rating."""
    by_age = sorted(queue, key=lambda each: (-each.seconds, each.id))
    return [
        (first.id, other.id)
        for place, first in enumerate(by_age)
        for other in sorted(by_age[place + 1 :], key=lambda each: abs(each.rating - first.rating))
        if abs(other.rating - first.rating) <= first.max_gap
    ]
