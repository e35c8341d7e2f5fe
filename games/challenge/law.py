"""Which special rules are in force, and for whom."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.challenge.cards import FAIRY, ChallengeCard
from games.challenge.position import State

Teams = tuple[int, ...]


class Law(Struct, frozen=True, gc=False):
    special: bool
    imps: int
    #: The teams whose Fairy is at work, and those whose Fairy waits for an Imp to be cancelled.
    safe: Teams
    dormant: Teams
    #: The teams with one face up in their field.
    queens: Teams
    kings: Teams

    def empowers(self, team: int) -> bool:
        """Whether this team's cards have their abilities."""
        return self.special and (not self.imps % 2 or team in self.safe)

    def bans(self, team: int) -> bool:
        """Whether a Queen keeps this team to soldiers, Queens and jokers."""
        return team not in self.safe and any(map(self.empowers, self.queens))

    def after(self, joker: ChallengeCard, team: int) -> Self:
        if joker.type != FAIRY:
            woken = self.dormant if self.imps % 2 else ()
            return replace(self, imps=self.imps + 1, safe=_joined(self.safe, *woken), dormant=())
        if self.imps % 2:
            return replace(self, dormant=_joined(self.dormant, team))
        return replace(self, safe=_joined(self.safe, team))


def law_of(state: State) -> Law:
    v = state.values
    special = state.options["special"] == "on"
    return Law(special, v["imps"], v["safe"], v["dormant"], v["queens"], v["kings"])


def _joined(teams: Teams, *more: int) -> Teams:
    return tuple(sorted({*teams, *more}))
