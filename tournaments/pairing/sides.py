"""Chooses the fairest legal sides for a table. "Regret" measures how unfair a choice is."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from tournaments.pairing.values import Entrant, EntrantMember, TableRules

Lineup = tuple[str, ...]
Team = tuple[EntrantMember, ...]


class SideChooser:
    """Applies a table's rules on sides. It caches answers, since pairing repeats its questions."""

    def __init__(self, rules: TableRules) -> None:
        self.rules = rules
        self.lineups = cache(self._lineups)
        self.fairest = cache(self._fairest)
        self.preference_key = cache(self._preference_key)
        self._regrets = cache(self._regret_by_side)

    def open_to(self, member: EntrantMember) -> tuple[str, ...]:
        return member.sides or self.rules.sides or ("",)

    def problem(self, lineup: Lineup, entries: int) -> str | None:
        return self.rules.sides_problem(lineup, [seat % entries for seat in range(len(lineup))])

    def regret(self, table: Sequence[Entrant]) -> int | None:
        """Return the regret of the table's fairest sides, or None if no sides are legal."""
        return self.fairest(tuple(entrant.members for entrant in table))[0]

    def _lineups(self, choices: tuple[tuple[str, ...], ...], entries: int) -> list[Lineup]:
        return [lineup for lineup in product(*choices) if not self.problem(lineup, entries)]

    def _fairest(self, teams: tuple[Team, ...]) -> tuple[int | None, list[Lineup]]:
        """Return the least regret, and the legal lineups that have it."""
        members = members_in_turn_order(teams)
        regrets = [self._regrets(member) for member in members]
        totals = {
            lineup: sum(map(dict.__getitem__, regrets, lineup))
            for lineup in self.lineups(tuple(map(self.open_to, members)), len(teams))
        }
        least = min(totals.values(), default=None)
        return least, [lineup for lineup, total in totals.items() if total == least]

    def _preference_key(self, team: Team) -> object:
        """Return a key that is equal for teams with the same regret for every side."""
        return tuple(frozenset(self._regrets(member).items()) for member in team)

    def _regret_by_side(self, member: EntrantMember) -> dict[str, int]:
        sides = self.open_to(member)
        if self.rules.by_preference and member.sides:
            # Regret grows each time a player misses their favourite, so they win the next clash.
            gave_way = len(member.played) - member.played.count(sides[0])
            return {side: sides.index(side) * (1 + gave_way) for side in sides}
        fewest = min(map(member.played.count, sides))
        return {side: member.played.count(side) - fewest for side in sides}


def members_in_turn_order(teams: Sequence[Team]) -> list[EntrantMember]:
    """Return the members in turn order, alternating between the teams."""
    if len({len(team) for team in teams}) > 1:
        raise ValueError("The teams at a table must be of one size.")
    return [member for row in zip(*teams, strict=True) for member in row]
