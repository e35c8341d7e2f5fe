"""Keeps each dealt match's deadline and pending bot move up to date."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError

from hall import steady
from hall.background import enqueue
from hall.prepared_writes import update
from matches import engine
from matches.models import Match, MatchGame
from matches.selectors import paused_since
from realms.models import MatchClock, OnlineMatch
from realms.selectors.play import current_match, find_clock, has_come
from realms.tasks import move_bot

#: The time for each decision, in a game whose rules set none.
DECISION_TIME = timedelta(seconds=60)
#: The time from the deal for a player who has not opened the table yet.
ARRIVAL_TIME = timedelta(minutes=5)
TIME_BETWEEN_GAMES = timedelta(minutes=3)
#: A game against a bot has no clock, but is ended after this long without a move.
ABANDONED_AFTER = timedelta(days=7)


def update_clocks_for_results(matches: Sequence[Match]) -> None:
    """Stop the clock when a match gets a result, and restart it if the result is withdrawn."""
    dealt = {match.pk: match for match in matches if match.mode == Match.Mode.DEALT}
    if dealt:
        current = {
            game.match_id: game for game in MatchGame.objects.counted().filter(match__in=dealt)
        }
        for match_id, game in current.items():
            game.match = dealt[match_id]
            update_clock(game.match, game)


def update_clock(match: Match, game: MatchGame) -> None:
    if match.mode != Match.Mode.DEALT or match.uploaded:
        return
    clock = find_clock(match.pk) or MatchClock.objects.create(match_id=match.pk)
    before = _snapshot(clock)
    _follow_pause(clock, match)
    # A deadline that is set during a pause counts from the moment at which the clock stands.
    now = clock.paused_at or steady.now()
    if match.score:
        clock.stretch, clock.due_at, clock.bot_since = "", None, None
    elif game.finished:
        clock.bot_since = None
        _set_deadline(clock, f"{game.pk} over", now + TIME_BETWEEN_GAMES)
    else:
        _time_running_game(clock, match, game, now)
        _note_arrivals(match, clock.out)
    if _snapshot(clock) != before:
        update(clock)
    if clock.bot_since:
        enqueue(move_bot, match.pk)


def _note_arrivals(match: Match, out: list[int]) -> None:
    for seat in match.seats.all():
        if seat.absent and seat.position not in out and has_come(seat):
            seat.absent = False
            seat.save(update_fields=["absent"])


def _follow_pause(clock: MatchClock, match: Match) -> None:
    if paused_since(match):
        clock.paused_at = clock.paused_at or steady.now()
    elif clock.paused_at:
        clock.set_at = steady.now()
        clock.postpone(clock.set_at - clock.paused_at)
        clock.paused_at = None


def _time_running_game(clock: MatchClock, match: Match, game: MatchGame, now: datetime) -> None:
    rules, state = match.definition.rules, engine.read_position(match, game)
    awaited = {game.order[seat] for seat in rules.seats_to_act(state)}
    out = [at for seat, at in enumerate(game.order) if rules.is_out(state, seat)]
    if clock.stretch.startswith((f"{game.pk} move", f"{game.pk} turn")):
        _ensure_free_to_return(match, set(clock.out) - set(out))
    elif clock.bot_position is None and OnlineMatch.objects.filter(pk=match.pk).exists():
        _ensure_free_to_return(match, set(game.order) - set(out))
    clock.out = out
    if clock.bot_position is not None:
        bot_to_move = clock.bot_position in awaited or game.requests.waiting().exists()
        clock.bot_since, clock.due_at = (now if bot_to_move else None), now + ABANDONED_AFTER
        return
    if (seconds := rules.seconds(state)) is None:
        period, due = f"{game.pk} move {game.last_number}", now + DECISION_TIME
    else:
        period, due = f"{game.pk} turn {state.values['turn']}", now + timedelta(seconds=seconds)
    if game.number == 1 and not clock.prompt:
        clock.arrive_by = clock.arrive_by or now + ARRIVAL_TIME
        if any(seat.position in awaited and not seat.present for seat in match.seats.all()):
            period, due = f"{period} arriving", max(due, clock.arrive_by)
    _set_deadline(clock, period, due)


def _ensure_free_to_return(match: Match, positions: set[int]) -> None:
    """Refuse an undo, a reopening or a withdrawal that brings a player back from another game."""
    for seat in match.seats.all():
        if seat.position in positions and current_match(seat.player, besides=match.pk):
            raise ValidationError(f"{seat} is in another game now, and cannot return to this one.")


def _set_deadline(clock: MatchClock, period: str, due: datetime) -> None:
    if clock.stretch != period:
        clock.stretch, clock.due_at, clock.set_at = period, due, steady.now()


def _snapshot(clock: MatchClock) -> tuple[object, ...]:
    return clock.stretch, clock.due_at, clock.arrive_by, clock.paused_at, clock.bot_since, clock.out
