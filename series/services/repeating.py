"""Runs an event again, once or weekly, and enters its regulars."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.formats import date_format

from accounts.actors import Actor
from accounts.models import Player
from accounts.permissions import Permission
from hall.last_steps import atomic_with_last_steps
from series.models import Series
from series.names import name_after
from series.selectors.next_event import WEEK, next_time
from series.selectors.series import part_of
from series.services.series import add_event, find_or_create_series
from tournaments.access import require_organiser
from tournaments.local_times import by_the_clock, times_from
from tournaments.models import Entry, Event
from tournaments.services.changes import lock_event
from tournaments.services.entries import enter_teams
from tournaments.services.events import add_staff, create_event, ensure_usable_time, settings_of

MAX_WEEKS = 52


@atomic_with_last_steps()
def run_again(
    event_id: int,
    *,
    by: Actor,
    name: str = "",
    starts_at: datetime | None = None,
    weeks: int = 1,
    series: str | None = None,
    regulars: Sequence[Sequence[int]] = (),
) -> list[Event]:
    """Copy the event for so many weeks in a row, and enter the regulars in the first copy.

    The copies join the series of that name, or none if it is blank. By default they join the
    event's own. An event that is in no series joins with them.
    """
    source = lock_event(event_id)
    by.require(Permission.CREATE_EVENTS, "make an event")
    require_organiser(by, source, "run it again")
    if not 1 <= weeks <= MAX_WEEKS:
        raise ValidationError({"weeks": f"Repeat it for 1 to {MAX_WEEKS} weeks."})
    ensure_usable_time("starts_at", starts_at)
    usual_name, usual_start = next_time(source)
    joins = _series_to_join(source, series, by)
    copies = []
    for week in range(weeks):
        start = by_the_clock(starts_at or usual_start, week * WEEK)
        if joins:
            _ensure_free(joins, source.game, start)
        copy = copy_event(source, start, by=by, name=name_after(name or usual_name, week))
        if joins:
            add_event(joins, copy.pk, by=by)
        copies.append(copy)
    enter_regulars(copies[0].pk, regulars, by=by)
    return copies


def copy_event(source: Event, starts_at: datetime, *, by: Actor, **changes: Any) -> Event:
    """Create an event with the source's settings and staff, and its times moved to this start."""
    settings = settings_of(source) | times_from(source, starts_at)
    # Lists that were opened once play had begun must not show next week's decks in advance.
    settings["lists_open"] = source.lists_open and source.started_at is None
    if changes.get("structure", source.structure) != source.structure:
        del settings["tiebreakers"]  # The usual ones depend on the structure.
    event = create_event(by=by, **settings | changes)
    staff = source.staff.filter(player__user__is_active=True, player__banned_at=None)
    for member in staff.exclude(player=by.player).select_related("player"):
        add_staff(event.pk, member.player.name, member.duty, by=by)
    return event


@atomic_with_last_steps()
def enter_regulars(event_id: int, teams: Sequence[Sequence[int]], *, by: Actor) -> list[Entry]:
    """Enter players whom the hall knows, by id. In singles a team is one player."""
    event = lock_event(event_id)
    require_organiser(by, event, "enter other players")
    players = Player.objects.filter(erased_at=None).in_bulk({pk for t in teams for pk in t})
    if any(pk not in players for team in teams for pk in team):
        raise ValidationError("One of those players has been merged or deleted. Choose again.")
    chosen = [[players[pk] for pk in team] for team in teams]
    return enter_teams(event, chosen, {}, by=by, invited=True)


def _series_to_join(source: Event, name: str | None, by: Actor) -> Series | None:
    part = part_of(source)
    if name is None:
        return part.series if part else None
    if not name:
        return None
    series = find_or_create_series(name, by=by)
    if part is None:
        add_event(series, source.pk, by=by)
    return series


def _ensure_free(series: Series, game: str, start: datetime) -> None:
    if part := series.parts.filter(event__game=game, event__starts_at=start).first():
        when = date_format(timezone.localtime(start), "j F Y, H:i T")
        raise ValidationError({"starts_at": f"{series} already has {part.event} on {when}."})
