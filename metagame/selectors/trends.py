"""How archetypes' shares have moved, by week, month or year."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Sum
from django.utils import timezone

from metagame.counting import Record
from metagame.models import Archetype, ArchetypeTally
from metagame.periods import Period, period_for
from metagame.selectors.scope import Scope


@dataclass(frozen=True)
class TrendPoint:
    archetype: Archetype
    period: Period
    #: The period's first day.
    start: date
    entries: int
    share: float
    record: Record


def trends(scope: Scope, archetypes: Sequence[Archetype]) -> list[list[TrendPoint]]:
    """Return each archetype's points, the oldest first. A period with no event has none."""
    tallies = ArchetypeTally.objects.filter(tally__in=scope.tallies)
    sizes = tallies.values_list("tally", "tally__event__starts_at").annotate(size=Sum("entries"))
    days = {event_id: timezone.localdate(at) for event_id, at, _ in sizes}
    if not days:
        return []
    period = period_for(min(days.values()), max(days.values()))
    starts, totals = {pk: period.first_day(day) for pk, day in days.items()}, Counter[date]()
    for event_id, _, size in sizes:
        totals[starts[event_id]] += size
    sums: dict[tuple[int, date | None], list[int]] = defaultdict(lambda: [0, 0, 0, 0])
    own = tallies.filter(archetype__in=archetypes)
    for pk, event_id, *counts in own.values_list(
        "archetype", "tally", "entries", "wins", "losses", "draws"
    ):
        key = pk, starts.get(event_id)
        sums[key] = [before + more for before, more in zip(sums[key], counts, strict=True)]

    def point(archetype: Archetype, start: date) -> TrendPoint:
        entries, *results = sums[archetype.pk, start]
        return TrendPoint(
            archetype, period, start, entries, entries / totals[start], Record(*results)
        )

    return [[point(archetype, start) for start in sorted(totals)] for archetype in archetypes]
