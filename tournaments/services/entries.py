"""Entering an event, and leaving it."""

import re
from collections.abc import Mapping, Sequence
from random import Random

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from accounts.actors import Actor
from accounts.models import Player
from accounts.sentences import joined, sentence
from accounts.services.players import (
    Answers,
    get_or_create_players_limited,
)
from files.names import join_names, normalize_name
from hall import steady
from hall.bulk import create_rows, insert_rows
from hall.last_steps import atomic_with_last_steps
from tournaments.access import (
    is_scorekeeper,
    require_member_or_scorekeeper,
    require_organiser,
    require_scorekeeper,
)
from tournaments.hooks import entries_added, entries_removed, entry_status_changed
from tournaments.models import Entry, Event, Member, Pairing
from tournaments.models.events import MAX_ENTRIES
from tournaments.selectors.bracket import bracket_of, walkover_against
from tournaments.selectors.roster import Roster
from tournaments.selectors.rounds import published_rounds
from tournaments.services.changes import lock_entry, lock_event, log_change, log_entry_changes
from tournaments.services.passes import passes_of
from tournaments.services.previews import fill_round, remove_preview
from tournaments.services.round_robin import ensure_schedule_has_room, even_out
from tournaments.services.seats import store_pairings, without_table
from tournaments.services.sides import ensure_seatable, ensure_sides_fit
from tournaments.services.versions import NOBODY

Status = Entry.Status


@atomic_with_last_steps()
def enter_players(event_id: int, teams: Sequence[Sequence[Player]], *, by: Actor) -> list[Entry]:
    """Create an entry for each team of an imported event. In singles a team is one player."""
    event = lock_event(event_id)
    require_organiser(by, event, "enter other players")
    return enter_teams(event, teams, {}, by=by, invited=True, of_the_past=True)


@atomic_with_last_steps()
def join_event(
    event_id: int,
    *,
    by: Actor,
    partners: Sequence[str] = (),
    sides: Sequence[str] = (),
    answers: Answers | None = None,
) -> Entry:
    """Enter the actor. Once play has begun, they wait for an organiser to let them in."""
    event = lock_event(event_id)
    player = by.require_player("enter an event")
    own = event.entries.filter(members__player=player).first()
    if own and _is_same_request(own, player, partners, sides):
        may_return = own.status == Status.DROPPED and event.self_entry and not event.started_at
        return admit(own.pk, by=by) if may_return else own
    if own and not _can_be_dissolved(own):
        raise ValidationError(
            f"You are in this event already, as {own}. Your seat page can change that."
        )
    invited = is_scorekeeper(by, event)
    if not (event.self_entry or invited):
        raise PermissionDenied("The organiser enters the players of this event. Ask at the desk.")
    team = [player, *get_or_create_players_limited(partners, answers, by=by)]
    return enter_teams(
        event, [team], {player.pk: clean_sides(event, sides)}, by=by, invited=invited
    )[0]


@atomic_with_last_steps()
def check_in(entry_id: int, *, by: Actor, present: bool = True) -> Entry:
    entry = lock_entry(entry_id)
    event = entry.event
    require_member_or_scorekeeper(by, entry, "check in")
    event.ensure_unfinished()
    if entry.checked_in == present:
        return entry
    if event.started_at:
        require_scorekeeper(by, event, "change a check-in once play has begun")
        if not present:
            raise ValidationError(f"Play has begun, so drop {entry} instead.")
        _ensure_takes_latecomers(event, int(entry.active and not _is_scheduled(entry)))
    elif present and not (event.check_in_has_opened or is_scorekeeper(by, event)):
        opens = date_format(timezone.localtime(event.check_in_opens_at), "l j F, H:i T")
        raise ValidationError(f"It is too early. Check-in opens on {opens}.")
    entry.checked_in = present
    entry.save(update_fields=["checked_in"])
    text = (
        sentence("{} checked in.", entry)
        if present
        else sentence("{} is no longer checked in.", entry)
    )
    log_change(event, "check-in", text, by=by, to=[entry.pk])
    assign_missed_rounds(event, [entry])
    return entry


@atomic_with_last_steps()
def check_in_everyone(event_id: int, *, by: Actor) -> None:
    event = lock_event(event_id)
    require_scorekeeper(by, event, "check others in")
    absent = event.entries.filter(status=Status.ACTIVE, checked_in=False)
    if not (entries := list(absent)):
        return
    event.ensure_unfinished()
    if event.started_at and event.is_round_robin:
        # Each one takes a place in the schedule, which decides whether the next may have one.
        for entry in entries:
            check_in(entry.pk, by=by)
        return
    if event.started_at:
        _ensure_takes_latecomers(event, len(entries))
    absent.update(checked_in=True)
    for entry in entries:
        entry.checked_in = True
    names = Roster([entry.pk for entry in entries]).names
    texts = {entry.pk: sentence("{} checked in.", names[entry.pk]) for entry in entries}
    log_entry_changes(event, "check-in", texts, by=by)
    assign_missed_rounds(event, entries)


@atomic_with_last_steps()
def drop(entry_id: int, *, by: Actor) -> Entry:
    """Stop pairing an entry. Its current table still needs a result."""
    entry = lock_entry(entry_id)
    require_member_or_scorekeeper(by, entry, "drop out")
    entry.event.ensure_unfinished()
    if not entry.has_left:
        log_change(entry.event, "drop", sentence("{} dropped.", entry), by=by, to=[entry.pk])
        take_out_of_event(entry, Status.DROPPED, by=by)
    return entry


@atomic_with_last_steps()
def admit(entry_id: int, *, by: Actor) -> Entry:
    """Let in an entry that waits, dropped or did not advance. An organiser may exceed the cap.

    Before play begins, a player who dropped may return alone, at the end of any waiting list.
    """
    entry = lock_entry(entry_id)
    event = entry.event
    event.ensure_unfinished()
    invited = is_scorekeeper(by, event)
    if not invited and event.self_entry and not event.started_at and entry.has_left:
        require_member_or_scorekeeper(by, entry, "enter again")
    else:
        require_scorekeeper(by, event, "let an entry in")
    if entry.active:
        return entry
    if entry.status == Status.DISQUALIFIED:
        raise ValidationError(f"{entry} is disqualified. Revoke that penalty first.")
    ensure_unbanned([member.player for member in entry.members.all()])
    if any(member.player.erased_at for member in entry.members.all()):
        raise ValidationError(f"{entry} cannot come back, because an account was deleted.")
    if entry.seed and published_rounds(event).filter(knockout=True).exists():
        _ensure_no_walkover(entry)
    else:
        _ensure_takes_latecomers(event, int(not _is_scheduled(entry)))
    ensure_seatable(event, [entry])
    entry.status = Status.ACTIVE if invited or _free_places(event) else Status.WAITING
    entry.checked_in = entry.checked_in or event.started_at is not None
    entry.entered_at, entry.out_after = steady.now(), None
    entry.save(update_fields=["status", "checked_in", "entered_at", "out_after"])
    entry_status_changed(event.pk, [entry.pk], entry.status)
    text = sentence("{}: {}.", entry, entry.get_status_display().lower())
    log_change(event, "entry", text, by=by, to=[entry.pk])
    assign_missed_rounds(event, [entry])
    _refill_bracket_preview(event, by)
    return entry


@atomic_with_last_steps()
def remove_entry(entry_id: int, *, by: Actor) -> None:
    """Remove an entry that has not played."""
    entry = lock_entry(entry_id)
    event = entry.event
    require_organiser(by, event, "remove an entry")
    if has_played(entry):
        raise ValidationError(f"{entry} has played, and stays in the standings. Drop them instead.")
    log_change(event, "entry", sentence("Removed {}.", entry), by=by, to=[entry.pk])
    passes_of(event).filter(player__in=entry.members.values("player")).delete()
    delete_entry(entry)
    promote_from_waiting_list(event, by=by)


def has_played(entry: Entry) -> bool:
    places = entry.places.exclude(round__published_at=None)
    in_bracket = entry.seed is not None and entry.event.started_at is not None
    scheduled = in_bracket or _is_scheduled(entry)
    return scheduled or places.exclude(pairing__kind=Pairing.Kind.LOSS).exists()


def _is_scheduled(entry: Entry) -> bool:
    return entry.event.is_round_robin and entry.places.exclude(round__published_at=None).exists()


def delete_entry(entry: Entry) -> None:
    """Delete an entry that has not played, with its missed rounds and its preview table."""
    Pairing.objects.filter(places__entry=entry).delete()
    entries_removed(entry.event_id, [entry.pk])
    entry.delete()


def take_out_of_event(entry: Entry, status: str, *, by: Actor) -> None:
    """Drop or disqualify an entry. The caller holds the event's lock and has checked `by`."""
    event = entry.event
    entry.status = status
    entry.save(update_fields=["status"])
    entry_status_changed(event.pk, [entry.pk], status)
    even_out(event)
    promote_from_waiting_list(event, by=by)
    _refill_bracket_preview(event, by)


def _refill_bracket_preview(event: Event, by: Actor) -> None:
    """Pair a bracket's preview again at once, since it has no manual changes to lose."""
    if preview := event.rounds.filter(knockout=True, published_at=None).first():
        try:
            with transaction.atomic():
                fill_round(preview)
        except ValidationError:
            remove_preview(event)
        text = f"Round {preview.number}: paired again, because the field changed."
        log_change(event, "pairing", text, by=by, to=NOBODY)


def _ensure_no_walkover(entry: Entry) -> None:
    """Refuse to let an entry back into a bracket that has gone on without it."""
    bracket = bracket_of(entry.event)
    if round := bracket and walkover_against(entry, bracket):
        raise ValidationError(
            f"The bracket went on without {entry} in {str(round).lower()}. "
            "Take that round back first."
        )


def promote_from_waiting_list(event: Event, *, by: Actor) -> None:
    """Give free places to the entries that have waited longest, until play begins."""
    if event.started_at:
        return
    waiting = event.entries.filter(status=Status.WAITING).order_by("entered_at", "id")
    if promoted := list(waiting.values_list("pk", flat=True)[: _free_places(event)]):
        event.entries.filter(pk__in=promoted).update(status=Status.ACTIVE)
        entry_status_changed(event.pk, promoted, Status.ACTIVE)
        names = Roster(promoted).names
        texts = {pk: sentence("{} moved up from the waiting list.", names[pk]) for pk in promoted}
        log_entry_changes(event, "entry", texts, by=by)


def clean_sides(event: Event, sides: Sequence[str]) -> list[str]:
    game = event.definition
    if unknown := [side for side in sides if side not in game.sides]:
        offered = f"; it has {join_names(game.sides)}" if game.sides else ""
        raise ValidationError({"sides": f'{game.name} has no side "{unknown[0]}"{offered}.'})
    if sides and all(problems := [event.side_problem(side) for side in sides]):
        raise ValidationError({"sides": str(problems[0])})
    return list(dict.fromkeys(sides))


def enter_teams(
    event: Event,
    teams: Sequence[Sequence[Player]],
    sides: Mapping[int, Sequence[str]],
    *,
    by: Actor,
    invited: bool,
    of_the_past: bool = False,
) -> list[Entry]:
    """Create the entries. The caller holds the event's lock and has checked `by`.

    Entries `of_the_past` are imported, and may have players who have been banned since.
    """
    event.ensure_unfinished()
    if not teams:
        return []
    _ensure_takes_latecomers(event, len(teams))
    ensure_room(event.entries.count() + len(teams))
    if not of_the_past:
        ensure_unbanned([player for team in teams for player in team])
    _dissolve_dropped_teams(event, teams, by=by)
    _ensure_may_enter(event, teams)
    ensure_sides_fit(event, ({player: sides.get(player.pk, ()) for player in t} for t in teams))
    late = event.started_at is not None
    free = _free_places(event) if invited or not late else 0
    rows = [
        (
            (Status.ACTIVE if n < free else Status.WAITING).value,
            Random(f"{event.seed} lot {team[0].key}").getrandbits(31),
        )
        for n, team in enumerate(teams)
    ]
    ids = create_rows(Entry, ["status", "lot"], rows, event_id=event.pk, checked_in=late)
    members = (
        (pk, player.pk, list(sides.get(player.pk, ())))
        for pk, team in zip(ids, teams, strict=True)
        for player in team
    )
    insert_rows(Member, ["entry_id", "player_id", "sides"], members, event_id=event.pk)
    if not of_the_past:
        entries_added(event.pk, ids)
    entries = list(event.entries.filter(pk__gte=ids[0]))
    names = [joined(" & ", team) for team in teams]
    for what, who in (("Entered", names[:free]), ("Put on the waiting list", names[free:])):
        if who:
            log_change(
                event, "entry", sentence("{}: {}.", what, joined(", ", who)), by=by, to=NOBODY
            )
    assign_missed_rounds(event, entries)
    return entries


def assign_missed_rounds(event: Event, entries: Sequence[Entry]) -> None:
    """Give late entries a loss for each round that they missed, or in a round robin a rest."""
    if not (event.started_at and (event.missed_rounds_lost or event.is_round_robin)):
        return
    kind = Pairing.Kind.REST if event.is_round_robin else Pairing.Kind.LOSS
    late = [e.pk for e in entries if e.active and (e.checked_in or not event.needs_check_in)]
    for round in published_rounds(event).filter(knockout=False) if late else ():
        placed = set(round.places.filter(entry__in=late).values_list("entry", flat=True))
        store_pairings(round, [without_table(pk, kind) for pk in late if pk not in placed])
    even_out(event)


def _is_same_request(
    own: Entry, player: Player, partners: Sequence[str], sides: Sequence[str]
) -> bool:
    """Return whether a request to join asks for nothing but the entry that the player has."""
    members = {member.player: member for member in own.members.all()}
    if sides and members[player].sides != list(sides):
        return False
    others = {_without_number(other.name) for other in members if other != player}
    return not partners or set(map(_without_number, partners)) == others


def _without_number(name: str) -> str:
    """A partner who was entered as a namesake has a number after the name that was typed."""
    return normalize_name(re.sub(r" \(\d+\)$", "", name))


def _can_be_dissolved(entry: Entry) -> bool:
    return entry.status == Status.DROPPED and not (has_played(entry) or entry.penalties.exists())


def _dissolve_dropped_teams(event: Event, teams: Sequence[Sequence[Player]], *, by: Actor) -> None:
    """Remove the entries that these players dropped from before playing, to let them enter anew."""
    entering = {player.pk for team in teams for player in team}
    for entry in event.entries.filter(status=Status.DROPPED).prefetch_related("members"):
        members = {member.player_id for member in entry.members.all()}
        if members & entering and _can_be_dissolved(entry):
            text = sentence("Removed {}, who had dropped.", entry)
            log_change(event, "entry", text, by=by, to=[entry.pk])
            passes_of(event).filter(player__in=members - entering).delete()
            delete_entry(entry)


def _free_places(event: Event) -> int:
    taken = event.entries.filter(status=Status.ACTIVE).count()
    return max((event.cap or MAX_ENTRIES) - taken, 0)


def ensure_room(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise ValidationError(f"An event holds at most {MAX_ENTRIES:,} entries.")


def _ensure_takes_latecomers(event: Event, newcomers: int) -> None:
    if published_rounds(event).filter(knockout=True).exists():
        raise ValidationError("The bracket has begun, so nobody can enter.")
    if newcomers and event.started_at and event.is_round_robin:
        ensure_schedule_has_room(event, newcomers)


def _ensure_may_enter(event: Event, teams: Sequence[Sequence[Player]]) -> None:
    if any(len(team) != event.team_size for team in teams):
        size = f"a team of {event.team_size}" if event.team_size > 1 else "one player"
        raise ValidationError(f"In this event an entry is {size}.")
    players = [player for team in teams for player in team]
    seen = set(event.members.values_list("player", flat=True))
    for player in players:
        if player.pk in seen:
            raise ValidationError(f"{player} is in this event already.")
        seen.add(player.pk)


def ensure_unbanned(players: Sequence[Player]) -> None:
    if banned := [player for player in players if player.banned]:
        raise ValidationError(f"Banned from the hall: {join_names(banned)}.")
