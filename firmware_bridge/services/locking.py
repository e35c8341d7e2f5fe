"""A counter is changed under its match's lock, like every other part of the match."""

from django.core.exceptions import PermissionDenied

from accounts.actors import Actor
from firmware_bridge.access import require_side
from firmware_bridge.models import Counter
from firmware_bridge.scoresheet import Scoresheet, scoresheet
from hall.errors import Conflict
from matches.models import Match
from matches.services.seating import lock_match


def locked_counter(counter_id: int) -> Counter:
    match = lock_match(Counter.objects.values_list("match", flat=True).get(pk=counter_id))
    return match.counters.get(pk=counter_id)


def paired_counter(counter_id: int, by: Actor | None, to: str = "") -> Counter:
    """`by` is None for the counter itself, whose token has been checked."""
    counter = locked_counter(counter_id)
    if by:
        require_side(by, counter.match, counter.side, to)
    if counter.revoked_at:
        refusal = Conflict if by else PermissionDenied
        raise refusal("This counter has been unpaired. Pair it again at the table.")
    return counter


def sheet_of(match: Match) -> Scoresheet:
    """Pairing starts a game, so a match with a counter has one."""
    sheet = scoresheet(match)
    assert sheet is not None
    return sheet
