"""The plain counter of a featured table. It only feeds the overlay, and decides no result.

A change may name the `game` that its sender saw, since it may have waited on a phone.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.actors import Actor
from broadcast.access import require_table_or_staff
from broadcast.models import Tally
from broadcast.selectors.totals import recorded_so_far, starting_totals, tally_of
from hall.errors import Conflict
from matches.models import Match
from matches.services.seating import lock_match
from tournaments.models import Pairing

MAX_TOTAL = 9999
#: Drawn games and mistakes can make a match longer than its best of five.
MAX_GAMES = 20


def count(
    pairing: Pairing, place: int, change: int, *, by: Actor, game: int | None = None
) -> Tally:
    """Add to one of the totals, which are numbered from 0."""
    with _changing(pairing, game, by) as tally:
        totals = tally.totals[-1]
        if not 0 <= place < len(totals):
            raise ValidationError(f"This table's totals are numbered 0 to {len(totals) - 1}.")
        totals[place] += change
        if abs(totals[place]) > MAX_TOTAL:
            raise ValidationError(f"A total goes from -{MAX_TOTAL:,} to {MAX_TOTAL:,}.")
    return tally


def end_game(pairing: Pairing, winner: int | None, *, by: Actor, game: int | None = None) -> Tally:
    """Note which side won, or None for a draw, and set the totals back for the next game."""
    with _changing(pairing, game, by) as tally:
        if winner is not None and not 0 <= winner < len(tally.match.sides):
            raise ValidationError("This match has no such side.")
        if tally.game > MAX_GAMES:
            raise ValidationError(f"The counter holds {MAX_GAMES} games.")
        tally.winners.append(winner)
        tally.totals.append(starting_totals(tally.match))
    return tally


def reopen_game(pairing: Pairing, *, by: Actor, game: int | None = None) -> Tally:
    """Go back to the game before, with its totals."""
    with _changing(pairing, game, by) as tally:
        if not tally.winners:
            raise ValidationError("This is the first game.")
        del tally.winners[-1], tally.totals[-1]
    return tally


def why_closed(pairing: Pairing, match: Match, tally: Tally) -> str:
    """Return why the counter takes no taps, or "". One in use outlasts its time on the stream."""
    if match.mode == Match.Mode.DEALT:
        return "The hall deals this match, and keeps its totals itself."
    if match.score:
        return "This match has its result."
    if not (pairing.featured or tally.version):
        return "This table is not the feature match."
    return ""


@contextmanager
def _changing(pairing: Pairing, game: int | None, by: Actor) -> Iterator[Tally]:
    with transaction.atomic():
        match = lock_match(pairing.require_match_id())
        require_table_or_staff(by, pairing.round.event, match)
        tally = tally_of(match)
        if reason := why_closed(pairing, match, tally):
            raise Conflict(reason)
        if game not in (None, tally.game):
            raise Conflict(f"That was for game {game}, and the counter is at game {tally.game}.")
        tally.match = match
        yield tally
        tally.recorded, tally.version = recorded_so_far(match), tally.version + 1
        tally.save()
