"""Presses, sets and corrects a paired counter."""

import secrets

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts import audit
from accounts.actors import Actor
from accounts.sentences import sentence
from firmware_bridge import selectors
from firmware_bridge.checks import CounterCheck
from firmware_bridge.models import Counter, CounterReading
from firmware_bridge.protocol import CounterEvent, counter_line
from firmware_bridge.scoresheet import Scoresheet
from firmware_bridge.services.locking import current_scoresheet, lock_paired_counter
from firmware_bridge.services.rounds import count_rounds
from firmware_bridge.services.storing import store_lines
from firmware_bridge.totals import LIMITS, Chord, Totals
from games.core.errors import MoveRefusal
from hall.errors import Conflict
from matches.access import get_seat
from matches.models import Match, MatchGame
from matches.services.answers import answer_requests
from matches.services.play import enter_move

COUNTER_STANDS = "The counter stands"

SCREEN_BOOT = "0000"
_EVENTS = {
    Chord.MORE_ATTACK: CounterEvent.ATTACK,
    Chord.LESS_ATTACK: CounterEvent.ATTACK,
    Chord.MORE_DEFENSE: CounterEvent.DEFENSE,
    Chord.LESS_DEFENSE: CounterEvent.DEFENSE,
    Chord.APPLY: CounterEvent.APPLY,
}


@transaction.atomic
def press(counter_id: int, chord: Chord, *, key: str, by: Actor) -> CounterReading:
    """Press the on-screen counter, and return its reading. A repeated `key` counts once."""
    counter = lock_paired_counter(counter_id, by, "press its counter")
    last = counter.readings.last()
    if counter.kind != Counter.Kind.SCREEN or last is None:
        raise ValidationError("This counter is a board, and has buttons of its own.")
    show_on_screen(counter, _EVENTS[chord], chord.on(last.totals), key)
    count_rounds(counter.match)
    return counter.readings.latest("run", "place")


@transaction.atomic
def set_counter(counter_id: int, totals: Totals, *, by: Actor) -> None:
    """Change the counter's totals, but not the record. A board gets them when it next asks."""
    counter = lock_paired_counter(counter_id, by, "set its counter")
    if not totals.fits_a_counter:
        raise ValidationError(LIMITS)
    if not _can_be_set(counter):
        raise ValidationError("A home-made sketch cannot be set from here. Use its buttons.")
    _set(counter, totals)
    team = counter.match.side_sentence(counter.side)
    audit.record(
        counter.match, "counter", sentence("The counter of {} is set to {}.", team, totals), by=by
    )


@transaction.atomic
def reset_to_record(counter_id: int, *, reading: int, by: Actor) -> None:
    """Set the counter to the record's totals. `reading` is the one that the actor saw."""
    counter = lock_paired_counter(counter_id, by, "say which totals stand")
    set_counter(counter_id, _check(counter, reading)[1].target, by=by)


@transaction.atomic
def adjust_record(counter_id: int, *, reading: int, by: Actor) -> bool:
    """Adjust the record to the counter's totals. Return True if the other team must agree.

    An adjustment overrules the engine, so a team with a device is asked.
    """
    counter = lock_paired_counter(counter_id, by, "say which totals stand")
    match, (sheet, check) = counter.match, _check(counter, reading)
    seat, after = get_seat(by, match), sheet.game.last_key
    speaker = sheet.columns[seat.side if seat else counter.side].ref
    if sheet.game.finished and check.differences:
        raise ValidationError("The game is over. Undo its last move, and then choose again.")
    # These requests replace the earlier ones, to which they would otherwise be added.
    earlier = sheet.game.requests.waiting().filter(seat=seat, reason__startswith=COUNTER_STANDS)
    if keys := [request.key for request in earlier]:
        answer_requests(match.pk, keys, agree=False, by=by)
    asked = False
    for total, told, recorded in check.differences:
        team = sheet.columns[1 - counter.side if total == "attack" else counter.side].ref
        try:
            entered = enter_move(
                match.pk,
                f"{speaker}: adjust {team} -> {total} {told - recorded:+}",
                key=secrets.token_hex(12),
                after=after,
                by=by,
                reason=f"{COUNTER_STANDS}: {total} {told}, not {recorded}",
                agreed=True,
            )
        except MoveRefusal as refusal:
            raise ValidationError(refusal.message) from refusal
        after, asked = entered.key, asked or entered.proposed
    return asked


def prepare_for_game(match: Match, game: MatchGame) -> None:
    """Set the counters for another game: the next, or one that is reopened or comes back."""
    if match.definition.counter is None:
        return
    for counter in selectors.paired_counters(match).exclude(game_number=game.number):
        counter.game_number = game.number
        counter.touch("game_number")
        if _can_be_set(counter):
            sheet = current_scoresheet(match)
            totals = sheet.columns[counter.side].shown
            left_at = counter.readings.filter(game_number=game.number).last()
            # Only the counter knew the points of a round that was cut off.
            if left_at and not sheet.has_cards and left_at.health == totals.health:
                totals = left_at.totals
            _set(counter, totals)


def show_on_screen(counter: Counter, event: CounterEvent, totals: Totals, key: str = "") -> None:
    """Store the line that a board would send, for the on-screen counter. Needs the lock."""
    line = counter_line(SCREEN_BOOT, counter.stored, event, totals)
    store_lines(counter, {f"press:{key}" if key else f"line:{counter.stored}": line})


def _check(counter: Counter, shown: int) -> tuple[Scoresheet, CounterCheck]:
    reading = counter.readings.last()
    if reading is None or reading.pk != shown:
        raise Conflict("The counter has changed meanwhile. Look at it again.")
    sheet = current_scoresheet(counter.match)
    return sheet, sheet.check(counter.side, reading)


def _can_be_set(counter: Counter) -> bool:
    last = counter.readings.last()
    return last is None or bool(last.boot)


def _set(counter: Counter, totals: Totals) -> None:
    if counter.kind == Counter.Kind.SCREEN:
        show_on_screen(counter, CounterEvent.SET, totals)
    else:
        counter.wanted = list(totals)
        counter.touch("wanted")
