"""Who may run a series."""

from django.core.exceptions import PermissionDenied

from accounts.actors import Actor
from accounts.permissions import Permission
from series.models import Series
from tournaments.models import StaffMember


def runs_series(actor: Actor, series: Series) -> bool:
    """A series is run by those of the hall's organisers who organise one of its events.

    Until it has an event, any of them may.
    """
    if actor.has_perm(Permission.MANAGE_EVENTS):
        return True
    if not actor.has_perm(Permission.CREATE_EVENTS):
        return False
    duties = StaffMember.objects.filter(player=actor.player, duty=StaffMember.Duty.ORGANISER)
    return duties.filter(event__in_series__series=series).exists() or not series.parts.exists()


def require_series_organiser(actor: Actor, series: Series, to: str) -> None:
    actor.require(Permission.CREATE_EVENTS, to)
    if not runs_series(actor, series):
        raise PermissionDenied(f"Only an organiser of one of the events of {series} may {to}.")
