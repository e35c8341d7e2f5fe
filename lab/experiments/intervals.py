from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def proportion(wins: int, games: int, *, among: int = 1) -> Estimate:
    """Return a win rate with Wilson's interval, widened so that `among` intervals all hold."""
    z, rate = _z(among), wins / games
    shrink = 1 + z * z / games
    centre = (rate + z * z / (2 * games)) / shrink
    margin = z * sqrt(rate * (1 - rate) / games + (z / (2 * games)) ** 2) / shrink
    return Estimate(rate, centre - margin if wins else 0.0, centre + margin if rate < 1 else 1.0)


def paired_difference(gained: int, lost: int, deals: int) -> Estimate:
    """Return the difference of two win rates on the same deals.

    The interval is Agresti and Min's: Wald's, with half a deal added to each of the four outcomes.
    """
    size, lead = deals + 2, gained - lost
    margin = _z() * sqrt(gained + lost + 1 - lead * lead / size) / size
    return Estimate(lead / deals, max(-1.0, lead / size - margin), min(1.0, lead / size + margin))


def _z(among: int = 1) -> float:
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * among))
