"""A deck's cards counted by cost, type and rarity. The sideboard is left out."""

from collections import Counter
from dataclasses import dataclass

from decks.overview import DeckOverview

#: The cost chart's last column is between these two costs.
_MIN_TOP_COST, _MAX_TOP_COST = 6, 10


@dataclass(frozen=True)
class ChartBar:
    label: str
    count: int
    #: Relative to the longest bar.
    percent: int


@dataclass(frozen=True)
class DeckCharts:
    cost: list[ChartBar]
    type: list[ChartBar]
    rarity: list[ChartBar]
    mean_cost: float | None


def charts_of(overview: DeckOverview) -> DeckCharts:
    costs = [row.cost for row in overview.main if row.cost is not None for _ in range(row.count)]
    top = min(max([_MIN_TOP_COST, *costs]), _MAX_TOP_COST)
    by_cost = {str(cost): costs.count(cost) for cost in range(top)}
    by_cost[f"{top}+" if top == _MAX_TOP_COST else str(top)] = sum(cost >= top for cost in costs)
    rarities = Counter(rarity for row in overview.main for rarity in row.rarities)
    return DeckCharts(
        cost=_bars(by_cost),
        type=_bars({group.title: group.count for group in overview.by_type}),
        rarity=_bars(
            {r.title(): rarities[r] for r in overview.game.schema.rarities if rarities[r]}
        ),
        mean_cost=sum(costs) / len(costs) if costs else None,
    )


def _bars(counts: dict[str, int]) -> list[ChartBar]:
    most = max([1, *counts.values()])
    return [ChartBar(label, count, round(100 * count / most)) for label, count in counts.items()]
