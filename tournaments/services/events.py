"""Creates, changes, finishes and deletes events, and sets their staff."""

from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q

from accounts import audit
from accounts.actors import SYSTEM, Actor
from accounts.models import Player
from accounts.permissions import Permission
from accounts.sentences import sentence
from accounts.services.players import is_spelled
from cards.selectors import get_format
from files.names import clean_text, did_you_mean, join_names, normalize_name, similar_names
from hall.errors import as_validation_error
from hall.last_steps import atomic_with_last_steps
from hall.revisions import require_revision
from matches.services import seating
from tournaments.access import require_organiser
from tournaments.hooks import (
    event_created,
    event_deleted,
    event_finished,
    event_reopened,
    settings_changed,
)
from tournaments.models import Entry, Event, Registration, StaffMember, Structure
from tournaments.prizes import read_prizes, write_prizes
from tournaments.selectors.manual_cards import manual_cards_problem
from tournaments.selectors.rounds import open_tables
from tournaments.services.announcements import set_announcement
from tournaments.services.calls import close_calls, hand_back_calls_of
from tournaments.services.changes import lock_event, log_change
from tournaments.services.entries import drop, promote_from_waiting_list
from tournaments.services.passes import passes_of
from tournaments.services.previews import remove_preview
from tournaments.services.seats import renumber_tables
from tournaments.services.sides import ensure_seatable
from tournaments.services.staleness import TABLES_OR_RESULTS, ensure_unchanged
from tournaments.services.versions import NOBODY
from tournaments.standings import ROUND_ROBIN_TIEBREAKERS, SWISS_TIEBREAKERS, TIEBREAKERS

#: The fields that an organiser may set.
SETTINGS = tuple(
    f.name for f in Event._meta.fields if f.editable and f.name not in ("id", "status")
)
#: Well inside what a date can hold, so that times can be worked out from an event's start.
FIRST_YEAR, LAST_YEAR = 1900, 2999
STILL_ENTERED = (Entry.Status.ACTIVE, Entry.Status.WAITING)


def settings_of(event: Event) -> dict[str, Any]:
    return {name: getattr(event, name) for name in SETTINGS}


@atomic_with_last_steps()
def create_event(*, by: Actor, **settings: Any) -> Event:
    """Create an event that `by` organises. Of the `SETTINGS`, `name` and `game` are required."""
    by.require(Permission.CREATE_EVENTS, "make an event")
    event = Event()
    _apply_settings(event, settings)
    event.save()
    if by.player:
        event.staff.create(player=by.player, duty=StaffMember.Duty.ORGANISER)
    log_change(event, "event", f"Made the event {event}.", by=by)
    event_created(event)
    return event


@atomic_with_last_steps()
def update_event(event_id: int, *, by: Actor, revision: str = "", **settings: Any) -> Event:
    """Change an event's settings. Existing matches keep their length and rules."""
    event = lock_event(event_id)
    require_organiser(by, event, "change its settings")
    before = settings_of(event)
    require_revision(revision, before)
    if settings.get("game", event.game) != event.game:
        settings = {"options": {}, "format": "", **settings}
    _apply_settings(event, settings)
    changed = [name for name in SETTINGS if getattr(event, name) != before[name]]
    if not changed:
        return event
    _ensure_changeable(event, changed)
    if {"rated", "mode"} & set(changed) and (problem := manual_cards_problem(event)):
        raise ValidationError({"rated" if "rated" in changed else "mode": problem})
    if "table_size" in changed:
        with as_validation_error("table_size"):
            ensure_seatable(event, event.entries.filter(status__in=STILL_ENTERED))
    event.save()
    described = (f"{name} from {before[name]} to {getattr(event, name)}" for name in changed)
    log_change(event, "settings", f"Changed {'; '.join(described)}.", by=by)
    settings_changed(event)
    if "rated" in changed:
        _set_ladder(event)
    if "needs_check_in" in changed and event.needs_check_in and event.started_at:
        # They are plainly here, and a bracket could not go on without them.
        paired = Q(places__round__published_at__isnull=False) | Q(seed__isnull=False)
        event.entries.filter(paired).update(checked_in=True)
    if "first_table" in changed and (preview := event.rounds.filter(published_at=None).first()):
        renumber_tables(preview)
        text = f"Round {preview.number}: numbered the tables from {event.first_table}."
        log_change(event, "pairing", text, by=by, to=NOBODY)
    if "cap" in changed:
        promote_from_waiting_list(event, by=by)
    return event


@atomic_with_last_steps()
def finish_event(
    event_id: int,
    *,
    by: Actor,
    open_lists: bool = False,
    seen: int | None = None,
    of_the_past: bool = False,
) -> Event:
    """Finish the event, even with planned rounds left. Results can still be corrected.

    An event `of_the_past` is imported, and may have had a result withdrawn since it finished.
    """
    event = lock_event(event_id)
    require_organiser(by, event, "finish it")
    if event.finished:
        return event
    ensure_unchanged(event, seen, TABLES_OR_RESULTS, "The event was not finished")
    if event.started_at is None:
        raise ValidationError("No round has been played. Delete the event instead.")
    if not of_the_past and (out := list(open_tables(event))):
        raise ValidationError(f"A result is still missing: {join_names(out)}.")
    remove_preview(event)
    event.status, event.lists_open = Event.Status.FINISHED, event.lists_open or open_lists
    event.save(update_fields=["status", "lists_open"])
    close_calls(event)
    set_announcement(event, "")
    # Reopening must not wake the passes that were left on the tables.
    passes_of(event).delete()
    log_change(event, "finish", "Finished the event.", by=by)
    event_finished(event)
    return event


@atomic_with_last_steps()
def reopen_event(event_id: int, *, by: Actor) -> Event:
    event = lock_event(event_id)
    require_organiser(by, event, "reopen it")
    if event.finished:
        event.status = Event.Status.RUNNING
        event.save(update_fields=["status"])
        log_change(event, "finish", "Reopened the event.", by=by)
        event_reopened(event)
        # A ban or a deletion leaves finished events alone.
        for member in event.members.filter(entry__status__in=STILL_ENTERED):
            if member.player.banned or member.player.erased_at:
                drop(member.entry_id, by=SYSTEM)
    return event


@atomic_with_last_steps()
def delete_event(event_id: int, *, by: Actor) -> None:
    event = lock_event(event_id)
    require_organiser(by, event, "delete it")
    if event.started_at:
        raise ValidationError("Take the published rounds back before you delete the event.")
    audit.record(event, "event", f"Deleted the event {event}.", by=by)
    passes_of(event).delete()
    event_deleted(event)
    event.delete()


def _apply_settings(event: Event, settings: dict[str, Any]) -> None:
    if unknown := settings.keys() - set(SETTINGS):
        raise ValidationError(f"An event has no setting {join_names(sorted(unknown))}.")
    before = settings_of(event)
    usual = event.tiebreaker_keys == _usual_tiebreakers(event)
    was_round_robin = event.is_round_robin
    for name, value in settings.items():
        setattr(event, name, value)
    if usual and event.is_round_robin != was_round_robin and "tiebreakers" not in settings:
        event.tiebreakers = ", ".join(_usual_tiebreakers(event))
    event.name, event.currency = clean_text(event.name), clean_text(event.currency)
    event.clean_fields(exclude=["started_at"])
    with as_validation_error("prizes"):
        event.prizes = write_prizes(read_prizes(event.prizes))
    ensure_usable_time("starts_at", event.starts_at)
    ensure_usable_time("deck_deadline", event.deck_deadline)
    _clean_table_settings(event, before["options"])
    _clean_deck_settings(event, before)
    keys = event.tiebreaker_keys
    if not set(keys) <= set(TIEBREAKERS) or len(set(keys)) < len(keys):
        raise ValidationError({"tiebreakers": f"Use {join_names(TIEBREAKERS)}, each at most once."})
    if not event.win_points >= event.draw_points >= event.loss_points:
        raise ValidationError({"draw_points": "A draw's points must be between a loss and a win."})
    if event.cut_size == 1 or (event.cut_size and event.is_knockout):
        problem = "A cut needs two entries or more, and Swiss or a round robin before it."
        raise ValidationError({"cut_size": problem})


def ensure_usable_time(field: str, moment: date | None) -> None:
    if moment and not FIRST_YEAR <= moment.year <= LAST_YEAR:
        raise ValidationError({field: f"Give a date from {FIRST_YEAR} to {LAST_YEAR}."})


def _usual_tiebreakers(event: Event) -> tuple[str, ...]:
    return ROUND_ROBIN_TIEBREAKERS if event.is_round_robin else SWISS_TIEBREAKERS


def _clean_table_settings(event: Event, options_before: dict[str, str]) -> None:
    game, shape = event.definition, (event.table_size, event.team_size)
    chosen = next((s for s in game.seatings if (s.sides, s.team_size) == shape), None)
    if chosen is None:
        allowed = " or ".join(map(str, game.seatings))
        raise ValidationError({"table_size": f"{game.name} seats {allowed}."})
    if event.table_size > 2 and event.structure != Structure.SWISS:
        raise ValidationError({"structure": "Only Swiss can seat more than two sides at a table."})
    given = event.options
    if not isinstance(given, dict) or not all(isinstance(v, str) for v in given.values()):
        raise ValidationError({"options": "Give each rules option as a name and a text value."})
    for key, value in chosen.options:
        if given.get(key, value) not in (value, options_before.get(key)):
            raise ValidationError({"options": f'With {chosen}, "{key}" is always "{value}".'})
    with as_validation_error("options"):
        event.options = game.read_options({**given, **dict(chosen.options)})


def _clean_deck_settings(event: Event, before: dict[str, Any]) -> None:
    """Fit the decks to the game and the mode, and refuse a change that this would undo."""
    for name in () if event.has_decks else ("needs_decks", "format"):
        if getattr(event, name) and not before[name]:
            raise ValidationError({name: f"{event.definition.name} is played without decks."})
    if event.has_decks and event.online and before["needs_decks"] and not event.needs_decks:
        raise ValidationError({"needs_decks": "The hall can deal only from registered decks."})
    event.needs_decks = event.has_decks and (event.needs_decks or event.online)
    with as_validation_error("format"):
        event.format = get_format(event.definition, event.format).key if event.has_decks else ""


def _ensure_changeable(event: Event, changed: list[str]) -> None:
    frozen = (
        (("game", "team_size"), event.entries.all(), "someone has entered"),
        (("structure", "table_size", "mode"), event.rounds.all(), "a round is paired"),
        (("cut_size", "cut_structure"), event.rounds.filter(knockout=True), "the cut is paired"),
        (("format",), Registration.objects.filter(member__event=event), "a deck is registered"),
    )
    for names, rows, why in frozen:
        if (stuck := [name for name in names if name in changed]) and rows.exists():
            raise ValidationError(dict.fromkeys(stuck, f"This cannot change once {why}."))


def _set_ladder(event: Event) -> None:
    for round in event.rounds.all():
        matches = round.pairings.exclude(match=None).values_list("match", flat=True)
        seating.set_ladder(list(matches), event.ladder)


@atomic_with_last_steps()
def add_staff(event_id: int, name: str, duty: str, *, by: Actor) -> StaffMember:
    """Add a player who has a login to the staff, or change their duty."""
    event = lock_event(event_id)
    require_organiser(by, event, "add staff")
    if duty not in StaffMember.Duty.values:
        raise ValidationError({"duty": "A duty is organiser, judge or scorekeeper."})
    logins = Player.objects.filter(user__is_active=True)
    player = logins.filter(key=normalize_name(name)).first()
    if player is None or not is_spelled(player, name):
        hint = did_you_mean(
            [player.name] if player else similar_names(name, logins.values_list("name", flat=True))
        )
        problem = f'Staff need a login, and "{clean_text(name)}" has none.{hint}'
        raise ValidationError({"name": problem})
    if duty != StaffMember.Duty.ORGANISER:
        _ensure_another_organiser(event, player.pk)
    staff, _ = event.staff.update_or_create(player=player, defaults={"duty": duty})
    hand_back_calls_of(player, event)
    log_change(event, "staff", sentence("Made {} {} of the event.", player, duty), by=by, to=NOBODY)
    return staff


@atomic_with_last_steps()
def remove_staff(event_id: int, player_id: int, *, by: Actor) -> None:
    event = lock_event(event_id)
    require_organiser(by, event, "remove staff")
    if staff := {each.player_id: each for each in event.staff.all()}.get(player_id):
        _ensure_another_organiser(event, player_id)
        staff.delete()
        hand_back_calls_of(staff.player, event)
        log_change(
            event,
            "staff",
            sentence("Removed {} as {}.", staff.player, staff.duty),
            by=by,
            to=NOBODY,
        )


def _ensure_another_organiser(event: Event, player_id: int) -> None:
    organisers = event.staff.filter(duty=StaffMember.Duty.ORGANISER)
    if [member.player_id for member in organisers] == [player_id]:
        raise ValidationError("An event needs an organiser. Add another first.")
