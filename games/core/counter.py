"""The rules that a game declares in order to be played with the push-button counter."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from games.core.state import State


class TeamTotals(NamedTuple):
    """A team's totals. A team's counter shows its defense and health, and the enemy's attack."""

    attack: int
    defense: int
    health: int


@dataclass(frozen=True)
class CounterRules:
    """Rules for two teams, each of which loses the enemy's attack less its own defense a round.

    Each seat has its team's `attack`, `defense` and `health` as totals, so that one `adjust`
    changes a whole team. The game's value `rounds` holds the totals of each finished round.
    """

    rounds: int
    health: int
    #: The move that scores a round at a physical table. It is forced if cards are unplaced.
    scoring_verb: str = "score"
    #: The zones that hold the cards which have been placed, in this round or an earlier one.
    card_zones: tuple[str, ...] = ("holder", "discard")

    def has_cards(self, state: State[Any]) -> bool:
        """Return whether the players record their cards, and not only their totals."""
        return any(seat.zones[name].pieces for seat in state.seats for name in self.card_zones)

    def team_totals(self, state: State[Any]) -> list[TeamTotals]:
        """Return each team's totals in the current round."""
        teams = {seat.team: seat.values for seat in state.seats}
        return [TeamTotals(*(teams[n][key] for key in TeamTotals._fields)) for n in sorted(teams)]

    def finished_rounds(self, state: State[Any]) -> list[list[TeamTotals]]:
        """Return each team's totals and remaining health for each finished round."""
        return [[TeamTotals(*team) for team in teams] for teams in state.values["rounds"]]
