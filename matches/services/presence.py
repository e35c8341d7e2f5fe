"""Notices which devices are still at a physical table. In a dealt game the clocks do that job."""

from datetime import timedelta

from hall import steady
from hall.prepared_writes import update
from matches.models import Match, Seat

#: An open page is heard from every 20 seconds, so this is four missed beats and a little more.
GONE_AFTER = timedelta(seconds=90)
#: A move is noted only if no beat has been for this long, so that it costs an open page nothing.
_NOTE_MOVES_AFTER = timedelta(seconds=30)


def note_presence(match: Match, heard: Seat | None, *, beat: bool = False) -> None:
    """Note that this seat has been heard from, and that those long silent have gone.

    The caller holds the match's lock. Its version goes up only if somebody has gone or come back.
    """
    if match.mode != Match.Mode.TABLE or match.score:
        return
    now, changed = steady.now(), False
    for seat in (each for each in match.seats.all() if each.present):
        silence, was_away = now - seat.heard_at, seat.away
        if seat == heard and (beat or was_away or silence > _NOTE_MOVES_AFTER):
            seat.heard_at, seat.away = now, False
            update(seat, "heard_at", "away")
        elif silence > GONE_AFTER and not was_away:
            seat.away = True
            seat.save(update_fields=["away"])
        changed |= seat.away != was_away
    if changed:
        match.touch()
