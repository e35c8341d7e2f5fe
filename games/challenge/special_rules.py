"""Tracks which special rules are in force, and for which teams."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.challenge.cards import FAIRY, ChallengeCard
from games.challenge.position import State, Teams


class SpecialRules(Struct, frozen=True, gc=False):
    #: The option `special` is on. The other fields are the game's values of the same names.
    enabled: bool
    imps: int
    safe: Teams
    dormant: Teams
    queens: Teams
    kings: Teams

    def apply_to(self, team: int) -> bool:
        """Return whether this team's cards have their abilities."""
        return self.enabled and (not self.imps % 2 or team in self.safe)

    def queen_bans(self, team: int) -> bool:
        """Return whether a Queen limits this team to soldiers, Queens and jokers."""
        return team not in self.safe and any(map(self.apply_to, self.queens))

    def after(self, joker: ChallengeCard, team: int) -> Self:
        if joker.type != FAIRY:
            woken = self.dormant if self.imps % 2 else ()
            return replace(self, imps=self.imps + 1, safe=with_teams(self.safe, *woken), dormant=())
        if self.imps % 2:
            return replace(self, dormant=with_teams(self.dormant, team))
        return replace(self, safe=with_teams(self.safe, team))


def special_rules(state: State) -> SpecialRules:
    v = state.values
    enabled = state.options["special"] == "on"
    return SpecialRules(enabled, v["imps"], v["safe"], v["dormant"], v["queens"], v["kings"])


def with_teams(teams: Teams, *more: int) -> Teams:
    return tuple(sorted({*teams, *more}))
