"""The entrants of one round, and the cost of each way to seat them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from tournaments.pairing.sides import SideChooser
from tournaments.pairing.values import Entrant, TableRules

#: The places of the entrants who share a table. A group of one is a bye.
Group = tuple[int, ...]


class PairingCost(NamedTuple):
    """The faults of a pairing, most serious first, so that comparing two costs ranks them."""

    byes: int
    #: Rematches and second byes. A third meeting or a third bye counts twice, and so on.
    repeats: int
    #: How far the byes are from the lowest-ranked entrants who have had none.
    bye_height: int
    squares: int


class EntrantField:
    """A round's entrants in rank order. Each is identified by its index, called its place."""

    def __init__(self, entrants: Sequence[Entrant], rules: TableRules) -> None:
        if len({entrant.id for entrant in entrants}) < len(entrants):
            raise ValueError("An entry is in the field twice.")
        self.entrants = sorted(entrants, key=lambda entrant: -entrant.points)
        self.rules = rules
        self.sides = SideChooser(rules)
        self.places = range(len(entrants))
        self.points = [entrant.points for entrant in self.entrants]

    def meetings(self, one: int, other: int) -> int:
        return self.entrants[one].met.count(self.entrants[other].id)

    def bye_height(self, place: int) -> int:
        """Return how far the entrant is from being next in line for a bye, starting at 0."""
        return (self.entrants[place].byes + 1) * len(self.places) - 1 - place

    def regret(self, table: Iterable[int]) -> int | None:
        """Return how unfair the table's best sides are, or None if no sides are legal."""
        return self.sides.regret([self.entrants[place] for place in table])

    def unfairness(self, one: int, other: int) -> int | None:
        """Return two entrants' regret, plus a penalty if both are due to go first, or second."""
        a, b = self.entrants[one], self.entrants[other]
        regret = self.sides.fairest((a.members, b.members))[0]
        if regret is not None and a.first_balance * b.first_balance > 0:
            return regret + min(abs(a.first_balance), abs(b.first_balance))
        return regret

    def cost(self, groups: Iterable[Group]) -> PairingCost:
        byes = repeats = height = squares = 0
        for group in groups:
            if len(group) == 1:
                byes += 1
                repeats += self.entrants[group[0]].byes
                height += self.bye_height(group[0])
            for one, other in combinations(group, 2):
                repeats += self.meetings(one, other)
                squares += (self.points[one] - self.points[other]) ** 2
        return PairingCost(byes, repeats, height, squares)
