"""Creates, changes and deletes a series, and chooses its events."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from accounts.permissions import Permission
from files.names import clean_text, join_names
from hall.errors import Conflict
from hall.last_steps import atomic_with_last_steps
from hall.revisions import require_revision
from matches.models import Seat
from series.access import require_series_organiser
from series.models import MAX_EVENTS, MAX_PLACES, MAX_POINTS, Series, SeriesEvent
from series.selectors.series import part_of, series_called
from series.table import TIEBREAKERS
from tournaments.access import require_organiser
from tournaments.models import Event
from tournaments.services.changes import lock_event, log_change
from tournaments.services.versions import NOBODY

#: The fields that an organiser may set.
SETTINGS = tuple(f.name for f in Series._meta.fields if f.editable and f.name != "id")


def settings_of(series: Series) -> dict[str, Any]:
    return {name: getattr(series, name) for name in SETTINGS}


@transaction.atomic
def create_series(*, by: Actor, **settings: Any) -> Series:
    by.require(Permission.CREATE_EVENTS, "make a series")
    series = _save(Series(), settings)
    audit.record(series, "series", f"Made the series {series}.", by=by)
    return series


def find_or_create_series(name: str, *, by: Actor) -> Series:
    """Return the series of this name. A fault in the name is one of the field `series`."""
    if "\x00" in name or not clean_text(name):
        raise ValidationError({"series": "A series needs a name, in plain text."})
    try:
        return series_called(name) or create_series(name=name, by=by)
    except ValidationError as error:
        problem = f"The series cannot have that name. {error.messages[0]}"
        raise ValidationError({"series": problem}) from error


@transaction.atomic
def update_series(series_id: int, *, by: Actor, revision: str = "", **settings: Any) -> Series:
    series = _lock_series(series_id)
    require_series_organiser(by, series, "change its settings")
    before = settings_of(series)
    require_revision(revision, before)
    after = settings_of(_save(series, settings))
    if changed := [f"{n} from {before[n]} to {after[n]}" for n in after if after[n] != before[n]]:
        audit.record(series, "series", f"Changed {'; '.join(changed)}.", by=by)
    return series


@transaction.atomic
def delete_series(series_id: int, *, by: Actor) -> None:
    """Delete the series. Its events stay."""
    series = _lock_series(series_id)
    require_series_organiser(by, series, "delete it")
    audit.record(series, "series", f"Deleted the series {series}.", by=by)
    series.delete()


@atomic_with_last_steps()
def add_event(series: Series, event_id: int, *, by: Actor, final: bool = False) -> None:
    """Add an event, or change whether it is a final."""
    event = lock_event(event_id)
    require_series_organiser(by, series, "add events to it")
    require_organiser(by, event, "add it to a series")
    part = part_of(event)
    if part and part.series_id != series.pk:
        raise ValidationError(f"{event} is in {part.series}. Take it out of that series first.")
    if part and part.final == final:
        return
    if not part and series.parts.count() >= MAX_EVENTS:
        raise ValidationError(f"A series holds at most {MAX_EVENTS} events. Start another.")
    SeriesEvent(event=event, series=series, final=final).save()
    text = f"Made it {'a final' if final else 'part'} of the series {series}."
    log_change(event, "series", text, by=by, to=NOBODY)


@atomic_with_last_steps()
def remove_event(series: Series, event_id: int, *, by: Actor) -> None:
    require_series_organiser(by, series, "take events out of it")
    if series.parts.filter(event=event_id).exists():
        event = lock_event(event_id)
        series.parts.filter(event=event).delete()
        log_change(event, "series", f"Took it out of the series {series}.", by=by, to=NOBODY)


def add_imported_event(event: Event, name: str, by: Actor) -> list[str]:
    """Add the event to the series of this name, unless its points would then count twice.

    Warn of an event of that day that has only its name, or only its results.
    """
    series, day = find_or_create_series(name, by=by), timezone.localdate(event.starts_at)
    that_day = Event.objects.filter(in_series__series=series, game=event.game, starts_at__date=day)
    results, warnings = _results_of(event), []
    for other in that_day:
        alike = other.name == event.name, _results_of(other) == results
        if all(alike):
            raise ValidationError(
                f"{series} already has {other} on {day}, with these results. "
                "If this is another event, give it another date or name."
            )
        if any(alike):
            warnings.append(
                f"{series} already had {other} on {day}. If it is the same event, take one out."
            )
    add_event(series, event.pk, by=by)
    return warnings


def _results_of(event: Event) -> set[tuple[int, int, int]]:
    """Return the round, the player and the games won, of each seat that has a result."""
    seats = Seat.objects.filter(match__pairing__round__event=event, match__result__isnull=False)
    rows = seats.values_list(
        "match__pairing__round__number", "player", "side", "match__result__wins"
    )
    return {(round, player, wins[side]) for round, player, side, wins in rows}


def _lock_series(series_id: int) -> Series:
    locked = Series.objects.select_for_update(no_key=True).filter(pk=series_id)
    if (series := locked.first()) is None:
        raise Conflict("This series has been deleted.")
    return series


def _save(series: Series, settings: dict[str, Any]) -> Series:
    if unknown := settings.keys() - set(SETTINGS):
        raise ValidationError(f"A series has no setting {join_names(sorted(unknown))}.")
    for name, value in settings.items():
        setattr(series, name, value)
    series.name = clean_text(series.name)
    series.clean_fields(exclude=["key"])
    keys, points = series.tiebreaker_keys, series.place_points
    if not set(keys) <= set(TIEBREAKERS) or len(set(keys)) < len(keys):
        raise ValidationError({"tiebreakers": f"Use {join_names(TIEBREAKERS)}, each at most once."})
    if len(points) > MAX_PLACES or not all(0 <= each <= MAX_POINTS for each in points):
        problem = f"Give up to {MAX_PLACES} numbers, each from 0 to {MAX_POINTS:,}."
        raise ValidationError({"place_points": problem})
    if points != sorted(points, reverse=True):
        problem = "Start with first place. No place may give more than the one before it."
        raise ValidationError({"place_points": problem})
    if series.scoring == Series.Scoring.PLACE and not any(points):
        raise ValidationError({"place_points": "Give the points of first place, at least."})
    try:
        with transaction.atomic():
            series.save()
    except IntegrityError as error:
        raise ValidationError({"name": "Another series has this name."}) from error
    return series
