"""Which sides the entries at a table may take, and which of those ways is fairest."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from tournaments.pairing.values import Entrant, EntrantMember, TableRules

Lineup = tuple[str, ...]
Team = tuple[EntrantMember, ...]


class SideChooser:
    """A table's rules, with their answers kept: a field asks the same few questions many times."""

    def __init__(self, rules: TableRules) -> None:
        self.rules = rules
        self.lineups = cache(self._lineups)
        self.fairest = cache(self._fairest)
        self.wishes = cache(self._wishes)
        self._regrets = cache(self._regret_by_side)

    def open_to(self, member: EntrantMember) -> tuple[str, ...]:
        return member.sides or self.rules.sides or ("",)

    def problem(self, lineup: Lineup, entries: int) -> str | None:
        return self.rules.sides_problem(lineup, [seat % entries for seat in range(len(lineup))])

    def regret(self, table: Sequence[Entrant]) -> int | None:
        """How far the fairest sides are from what its players are due; None if none are legal."""
        return self.fairest(tuple(entrant.members for entrant in table))[0]

    def _lineups(self, choices: tuple[tuple[str, ...], ...], entries: int) -> list[Lineup]:
        return [lineup for lineup in product(*choices) if not self.problem(lineup, entries)]

    def _fairest(self, teams: tuple[Team, ...]) -> tuple[int | None, list[Lineup]]:
        """The least regret, and the legal lineups that have it."""
        members = members_in_turn_order(teams)
        regrets = [self._regrets(member) for member in members]
        totals = {
            lineup: sum(map(dict.__getitem__, regrets, lineup))
            for lineup in self.lineups(tuple(map(self.open_to, members)), len(teams))
        }
        least = min(totals.values(), default=None)
        return least, [lineup for lineup, total in totals.items() if total == least]

    def _wishes(self, team: Team) -> object:
        """Equal for teams that any table would suit equally well."""
        return tuple(frozenset(self._regrets(member).items()) for member in team)

    def _regret_by_side(self, member: EntrantMember) -> dict[str, int]:
        sides = self.open_to(member)
        if self.rules.by_preference and member.sides:
            # Whoever has given way more often minds it more, and so wins the next clash.
            gave_way = len(member.played) - member.played.count(sides[0])
            return {side: sides.index(side) * (1 + gave_way) for side in sides}
        fewest = min(map(member.played.count, sides))
        return {side: member.played.count(side) - fewest for side in sides}


def members_in_turn_order(teams: Sequence[Team]) -> list[EntrantMember]:
    """The members in turn order, partners apart."""
    if len({len(team) for team in teams}) > 1:
        raise ValueError("The teams at a table must be of one size.")
    return [member for row in zip(*teams, strict=True) for member in row]
