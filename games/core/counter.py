"""What a game must say to be played with the push-button counter."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from games.core.state import State


class TeamTotals(NamedTuple):
    """A team's own totals. Its counter holds its defense and health, and the other's attack."""

    attack: int
    defense: int
    health: int


@dataclass(frozen=True)
class CounterRules:
    """Two teams, some rounds, and in each the other team's attack less one's own defense.

    The game's seats have their team's `attack`, `defense` and `health` as totals, so that one
    `adjust` changes a whole team. Its value `rounds` holds the tallies of each round scored.
    """

    rounds: int
    health: int
    #: The move that scores a round at a physical table. It is forced if cards are still to come.
    scoring_verb: str = "score"
    #: The zones that hold the cards which have been placed, in this round or an earlier one.
    card_zones: tuple[str, ...] = ("holder", "discard")

    def has_cards(self, state: State[Any]) -> bool:
        """Whether the players record their cards, and not only their totals."""
        return any(seat.zones[name].pieces for seat in state.seats for name in self.card_zones)

    def team_totals(self, state: State[Any]) -> list[TeamTotals]:
        """Each team's totals in the round that is being played."""
        teams = {seat.team: seat.values for seat in state.seats}
        return [
            TeamTotals(*(teams[team][key] for key in TeamTotals._fields)) for team in sorted(teams)
        ]

    def finished_rounds(self, state: State[Any]) -> list[list[TeamTotals]]:
        """For each round that is over, each team's totals and the health that it was left with."""
        return [[TeamTotals(*team) for team in teams] for teams in state.values["rounds"]]
