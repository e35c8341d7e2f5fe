"""A counter is changed under its match's lock, like every other part of the match."""

from django.core.exceptions import PermissionDenied

from accounts.actors import Actor
from firmware_bridge.access import require_side
from firmware_bridge.models import Counter
from firmware_bridge.scoresheet import Scoresheet, scoresheet
from hall.errors import Conflict
from matches.models import Match
from matches.services.seating import lock_match


def lock_counter(counter_id: int) -> Counter:
    match = lock_match(Counter.objects.values_list("match", flat=True).get(pk=counter_id))
    return match.counters.get(pk=counter_id)


def lock_paired_counter(counter_id: int, by: Actor | None, to: str = "") -> Counter:
    """Lock and return a paired counter. `by` is None when its own token was checked."""
    counter = lock_counter(counter_id)
    if by:
        require_side(by, counter.match, counter.side, to)
    if counter.revoked_at:
        refusal = Conflict if by else PermissionDenied
        raise refusal("This counter has been unpaired. Pair it again at the table.")
    return counter


def current_scoresheet(match: Match) -> Scoresheet:
    """Return the scoresheet of a match with a counter. Pairing one starts a game."""
    sheet = scoresheet(match)
    assert sheet is not None
    return sheet
