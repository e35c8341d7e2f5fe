"""Who may do what in an event."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from accounts.actors import Actor
from accounts.permissions import Permission
from hall.prepared import prepared
from matches.access import get_seat, log_own_ruling, require_official
from matches.models import Match
from tournaments.models import Entry, Event, Member, Pairing, StaffMember

JUDGING_DUTIES = (StaffMember.Duty.ORGANISER, StaffMember.Duty.JUDGE)
SCOREKEEPING_DUTIES = (StaffMember.Duty.ORGANISER, StaffMember.Duty.SCOREKEEPER)


def duty_of(actor: Actor, event: Event) -> str | None:
    """Return the actor's duty. Administrators and the hall's judges are on every staff."""
    if actor.has_perm(Permission.MANAGE_EVENTS):
        return StaffMember.Duty.ORGANISER
    if actor.player and (duty := _duty.first(event.pk, actor.player.pk)):
        return duty
    return StaffMember.Duty.JUDGE if actor.has_perm(Permission.JUDGE) else None


@prepared
def _duty(event_id: int, player_id: int) -> QuerySet[StaffMember, str]:
    named = StaffMember.objects.filter(event=event_id, player=player_id)
    return named.values_list("duty", flat=True)


def is_organiser(actor: Actor, event: Event) -> bool:
    return duty_of(actor, event) == StaffMember.Duty.ORGANISER


def require_organiser(actor: Actor, event: Event, to: str) -> None:
    if not is_organiser(actor, event):
        raise PermissionDenied(f"Only an organiser of this event may {to}.")


def require_staff(actor: Actor, event: Event, to: str) -> None:
    """Admit any duty. Whatever a scorekeeper must not do or read needs `require_judge`."""
    if duty_of(actor, event) is None:
        raise PermissionDenied(f"Only the staff of this event may {to}.")


def is_judge(actor: Actor, event: Event) -> bool:
    """Return whether the actor judges the event, as its organisers do too."""
    return actor.has_perm(Permission.JUDGE) or duty_of(actor, event) in JUDGING_DUTIES


def require_judge(actor: Actor, event: Event, to: str) -> None:
    if not is_judge(actor, event):
        raise PermissionDenied(f"Only a judge or an organiser of this event may {to}.")


def is_scorekeeper(actor: Actor, event: Event) -> bool:
    """Return whether the actor keeps the event's entries and rounds, as its organisers do too."""
    return duty_of(actor, event) in SCOREKEEPING_DUTIES


def require_scorekeeper(actor: Actor, event: Event, to: str) -> None:
    if not is_scorekeeper(actor, event):
        raise PermissionDenied(f"Only an organiser or a scorekeeper of this event may {to}.")


def is_member(actor: Actor, entry: Entry) -> bool:
    members = entry.members.all()
    return actor.has_perm(Permission.PLAY) and any(m.player_id == actor.player_id for m in members)


def require_member_or_organiser(actor: Actor, entry: Entry, to: str) -> None:
    if not is_member(actor, entry):
        require_organiser(actor, entry.event, f"{to} for someone else")


def require_member_or_scorekeeper(actor: Actor, entry: Entry, to: str) -> None:
    if not is_member(actor, entry):
        require_scorekeeper(actor, entry.event, f"{to} for someone else")


def is_member_or_judge(actor: Actor, entry: Entry) -> bool:
    return is_member(actor, entry) or is_judge(actor, entry.event)


def is_member_or_staff(actor: Actor, entry: Entry) -> bool:
    return is_member(actor, entry) or duty_of(actor, entry.event) is not None


def reads_hidden_lists(actor: Actor, event: Event) -> bool:
    """Return whether the actor judges the event. Whoever is also entered is only a player."""
    if not is_judge(actor, event):
        return False
    return not event.members.filter(player=actor.player).exists()


def require_list_reader(actor: Actor, event: Event, to: str) -> None:
    require_judge(actor, event, to)
    if not reads_hidden_lists(actor, event):
        raise PermissionDenied(f"You play in this event, so a judge who does not must {to}.")


def reads_event_log_of(actor: Actor, subject: str) -> bool:
    return any(is_judge(actor, e) for e in Event.objects.filter(log_subjects__subject=subject))


def is_match_entrant(actor: Actor, match: Match) -> bool:
    members = Member.objects.filter(event__rounds__pairings__match=match)
    return members.filter(player=actor.player).exists()


def is_match_staff(actor: Actor, match: Match) -> bool:
    return actor.player is not None and actor.player_id in dict(_staff_at(match.pk))


def is_match_judge(actor: Actor, match: Match) -> bool:
    return actor.player_id in _judges(_staff_at(match.pk))


def is_only_judge(actor: Actor, event: Event) -> bool:
    """Return whether the actor runs the event, and nobody else is named to run or judge it."""
    return _stands_alone(actor, _judges(event.staff.values_list("player", "duty")))


def is_only_match_staff(actor: Actor, match: Match) -> bool:
    staff = _staff_at(match.pk)
    return bool(staff) and _stands_alone(actor, {player for player, _ in staff if player})


def is_only_match_judge(actor: Actor, match: Match) -> bool:
    staff = _staff_at(match.pk)
    return bool(staff) and _stands_alone(actor, _judges(staff))


def _judges(staff: Iterable[tuple[int | None, str | None]]) -> set[int]:
    return {player for player, duty in staff if player and duty in JUDGING_DUTIES}


def _stands_alone(actor: Actor, named: set[int]) -> bool:
    return named == {actor.player_id} if named else actor.has_perm(Permission.MANAGE_EVENTS)


@prepared
def _staff_at(match_id: int) -> QuerySet[Pairing, tuple[int | None, str | None]]:
    """The staff of a match's event, with their duties. An event with none gives one empty row."""
    at_table = Pairing.objects.filter(match=match_id).order_by()
    return at_table.values_list("round__event__staff__player", "round__event__staff__duty")


def require_not_playing(actor: Actor, pairing: Pairing, to: str) -> None:
    """Refuse staff who sit at this table, unless `matches.access` lets them rule on it."""
    if pairing.match and get_seat(actor, pairing.match):
        require_official(actor, pairing.match, to)


def require_other_organiser(actor: Actor, pairing: Pairing, to: str) -> None:
    """Do as `require_not_playing`, for what a judge could not do in the organiser's place."""
    if pairing.match and get_seat(actor, pairing.match):
        organisers = pairing.round.event.staff.filter(duty=StaffMember.Duty.ORGANISER)
        if organisers.exclude(player=actor.player).exists():
            raise PermissionDenied(
                f"You play at {str(pairing).lower()}, so another organiser must {to}."
            )
        log_own_ruling(actor, pairing.match, to)
