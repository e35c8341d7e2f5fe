"""What a booster holds, and the odds that its page states. Plain functions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

T = TypeVar("T")

BOOSTER_SIZE = 8
#: For a game's rarities, the commonest first. Any beyond these have the last weight.
WEIGHTS = (600, 270, 100, 25, 5)


@dataclass(frozen=True)
class RarityOdds:
    rarity: str
    #: How many different cards have it. They are equally likely.
    cards: int
    #: The chance that any one card of a booster has it.
    chance: float

    @property
    def at_least_one(self) -> float:
        return 1 - (1 - self.chance) ** BOOSTER_SIZE


def rarity_odds(rarities: Sequence[str], pool: Mapping[str, Sequence[object]]) -> list[RarityOdds]:
    """A rarity that the pool lacks leaves its share to the others, in proportion."""
    weights = {
        rarity: WEIGHTS[min(place, len(WEIGHTS) - 1)]
        for place, rarity in enumerate(dict.fromkeys([*rarities, *pool]))
        if pool.get(rarity)
    }
    total = sum(weights.values())
    return [
        RarityOdds(rarity, len(pool[rarity]), weight / total) for rarity, weight in weights.items()
    ]


def draw_booster(
    rarities: Sequence[str], pool: Mapping[str, Sequence[T]], random: Random
) -> list[T]:
    """Each card is drawn on its own. The rarest come last."""
    odds = rarity_odds(rarities, pool)
    drawn = random.choices(range(len(odds)), [each.chance for each in odds], k=BOOSTER_SIZE)
    return [random.choice(pool[odds[place].rarity]) for place in sorted(drawn)]
