"""The odds of each rarity in a booster, and drawing a booster's cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

T = TypeVar("T")

BOOSTER_SIZE = 8
#: The weight of each rarity, commonest first. Any further rarities get the last weight.
WEIGHTS = (600, 270, 100, 25, 5)


@dataclass(frozen=True)
class RarityOdds:
    rarity: str
    #: How many different cards have this rarity. They are equally likely.
    cards: int
    #: The chance that a single draw has this rarity.
    chance: float

    @property
    def at_least_one(self) -> float:
        return 1 - (1 - self.chance) ** BOOSTER_SIZE


def rarity_odds(rarities: Sequence[str], pool: Mapping[str, Sequence[object]]) -> list[RarityOdds]:
    """Return each rarity's odds. A missing rarity's share goes to the others in proportion."""
    weights = {
        rarity: WEIGHTS[min(place, len(WEIGHTS) - 1)]
        for place, rarity in enumerate(dict.fromkeys([*rarities, *pool]))
        if pool.get(rarity)
    }
    total = sum(weights.values())
    return [RarityOdds(name, len(pool[name]), weight / total) for name, weight in weights.items()]


def draw_booster(
    rarities: Sequence[str], pool: Mapping[str, Sequence[T]], random: Random
) -> list[T]:
    """Draw each card of a booster independently, and return them with the rarest last."""
    odds = rarity_odds(rarities, pool)
    drawn = random.choices(range(len(odds)), [each.chance for each in odds], k=BOOSTER_SIZE)
    return [random.choice(pool[odds[place].rarity]) for place in sorted(drawn)]
