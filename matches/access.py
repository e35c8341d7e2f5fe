"""Who is what at a match."""

from django.core.exceptions import PermissionDenied

from accounts.actors import Actor
from accounts.models import Role
from matches import hooks
from matches.models import Match, Seat


def seat_of(actor: Actor, match: Match) -> Seat | None:
    if not actor.has(Role.PLAYER):
        return None
    return next((seat for seat in match.seats.all() if seat.player_id == actor.player_id), None)


def is_official(actor: Actor, match: Match) -> bool:
    """The hall's judges, and the staff of the match's event."""
    if actor.has(Role.JUDGE):
        return True
    return actor.player is not None and any(hooks.officiates(actor, match))


def require_official(actor: Actor, match: Match, to: str) -> None:
    if not is_official(actor, match):
        raise PermissionDenied(f"Only a judge or the event's organiser may {to}.")


def require_seat(actor: Actor, match: Match, to: str) -> Seat:
    if seat := seat_of(actor, match):
        return seat
    raise PermissionDenied(f"Only this match's players and officials may {to}.")
