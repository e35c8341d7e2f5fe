"""Makes a final, seeded by a series' table."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError

from accounts.actors import Actor
from files.names import join_names
from hall.last_steps import atomic_with_last_steps
from series.access import require_series_organiser
from series.models import Series
from series.selectors.next_event import next_time
from series.selectors.regulars import Qualifier, qualifiers_of, without_overlaps
from series.selectors.series import latest_event
from series.services.repeating import copy_event, enter_regulars
from series.services.series import add_event
from tournaments.models import Event, Structure
from tournaments.services.events import ensure_usable_time
from tournaments.services.seeding import seed_entries


def usual_final(series: Series, source: Event) -> dict[str, Any]:
    """Return what a final is by default. Only Swiss can seat a pod."""
    return {
        "name": f"{series.name[:94]} final",
        "starts_at": next_time(source)[1],
        "structure": Structure.SINGLE if source.table_size == 2 else Structure.SWISS,
    }


@atomic_with_last_steps()
def create_final(
    series: Series,
    *,
    by: Actor,
    top: int | None = None,
    finalists: Sequence[Sequence[int]] = (),
    name: str = "",
    starts_at: datetime | None = None,
    structure: str = "",
) -> Event:
    """Create an event like the series' latest, for the `top` of the table or these `finalists`.

    They are seeded in the table's order, and by lot where they share a rank.
    """
    require_series_organiser(by, series, "seed its final")
    if (source := latest_event(series)) is None:
        raise ValidationError(f"{series} has no events yet.")
    ensure_usable_time("starts_at", starts_at)
    ranked = qualifiers_of(series, source.team_size)
    chosen = _top(ranked, top) if top else _named(ranked, finalists)
    if len(chosen) < 2:
        raise ValidationError({"finalists": "A final needs two or more from the table."})
    given: dict[str, Any] = {"name": name, "starts_at": starts_at, "structure": structure}
    settings = usual_final(series, source) | {key: value for key, value in given.items() if value}
    settings |= {"self_entry": False, "cap": None, "cut_size": 0, "planned_rounds": None}
    final = copy_event(source, by=by, **settings)
    add_event(series, final.pk, by=by, final=True)
    entries = enter_regulars(final.pk, [each.players for each in chosen], by=by)
    seeds = sorted((each.rank, e.lot, e.pk) for each, e in zip(chosen, entries, strict=True))
    seed_entries(final.pk, [pk for _, _, pk in seeds], by=by)
    return final


def _top(ranked: Sequence[Qualifier], size: int) -> list[Qualifier]:
    able = without_overlaps(ranked)
    if len(able) > size and able[size].rank == able[size - 1].rank:
        level = join_names(each.name for each in able if each.rank == able[size].rank)
        problem = f"{level} are level for the last place. Name the finalists instead."
        raise ValidationError({"top": problem})
    return able[:size]


def _named(ranked: Sequence[Qualifier], teams: Sequence[Sequence[int]]) -> list[Qualifier]:
    wanted = {tuple(sorted(team)) for team in teams}
    chosen = [each for each in ranked if each.players in wanted]
    if len(chosen) < len(wanted):
        problem = "Each finalist must be in the table, and neither banned nor deleted."
        raise ValidationError({"finalists": problem})
    return chosen
