"""Who may count for the stream, and who may not watch with the casters."""

from django.core.exceptions import PermissionDenied

from accounts.actors import Actor
from matches.access import get_seat
from matches.models import Match
from tournaments.access import duty_of
from tournaments.models import Event


def require_table_or_staff(actor: Actor, event: Event, match: Match) -> None:
    if not get_seat(actor, match) and duty_of(actor, event) is None:
        raise PermissionDenied("Only this table's players and the staff may use its counter.")


def refuse_entrant(actor: Actor, event: Event) -> None:
    if actor.player and event.members.filter(player=actor.player).exists():
        raise PermissionDenied("You play in this event, so you may not open its casters' link.")
