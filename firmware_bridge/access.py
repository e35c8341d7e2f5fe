"""Which matches can use counters, and who may control a team's counter."""

from django.core.exceptions import PermissionDenied, ValidationError

from accounts.actors import Actor
from matches.access import get_seat, is_official
from matches.models import Match


def takes_counters(match: Match) -> bool:
    at_a_table = match.mode == Match.Mode.TABLE and not match.uploaded
    return at_a_table and match.definition.counter is not None


def controlled_sides(actor: Actor, match: Match) -> list[int]:
    """Return the actor's own team and any team with no device. An official controls both."""
    sides = range(len(match.sides))
    if is_official(actor, match):
        return list(sides)
    if (seat := get_seat(actor, match)) is None:
        return []
    present = {other.side for other in match.seats.all() if other.present}
    return [side for side in sides if side == seat.side or side not in present]


def require_side(actor: Actor, match: Match, side: int, to: str) -> None:
    if not takes_counters(match):
        raise ValidationError("This match is not played with counters.")
    if not 0 <= side < len(match.sides):
        raise ValidationError("This match has no such team.")
    if side not in controlled_sides(actor, match):
        raise PermissionDenied(f"Only {match.side_names[side]} or an official may {to}.")
