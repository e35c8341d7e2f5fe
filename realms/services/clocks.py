"""Writing down, with each change to a dealt game, when its clock runs out and what a bot owes."""

from datetime import datetime, timedelta

from django.utils import timezone

from hall.background import enqueue
from matches import engine
from matches.models import Match, MatchGame, Proposal
from realms.models import MatchClock
from realms.tasks import move_bot

#: For each decision, in a game whose rules give no time.
DECISION = timedelta(seconds=60)
#: From the deal, for a player who has yet to open the table.
ARRIVAL = timedelta(minutes=5)
BETWEEN_GAMES = timedelta(minutes=3)
#: A game against a bot has no clock, but is cleared away after so long without a move.
ABANDONED = timedelta(days=7)


def follow_result(match: Match) -> None:
    """A result stops the clock, and withdrawing it starts it again."""
    if match.mode == Match.Mode.DEALT and (game := match.games.last()):
        wind(match, game)


def wind(match: Match, game: MatchGame) -> None:
    if match.mode != Match.Mode.DEALT or match.uploaded:
        return
    clock, _ = MatchClock.objects.get_or_create(match_id=match.pk)
    before = _settings(clock)
    if match.score:
        clock.stretch, clock.due_at, clock.bot_since = "", None, None
    elif game.finished:
        clock.bot_since = None
        _time(clock, f"{game.pk} over", timezone.now() + BETWEEN_GAMES)
    else:
        _time_play(clock, match, game)
    if _settings(clock) != before:
        clock.save()
    if clock.bot_since:
        enqueue(move_bot, match.pk)


def _time_play(clock: MatchClock, match: Match, game: MatchGame) -> None:
    referee, now = engine.resume(match, game), timezone.now()
    rules, state = referee.rules, referee.state
    awaited = {game.order[seat] for seat in rules.seats_to_act(state)}
    clock.out = [at for seat, at in enumerate(game.order) if rules.is_out(state, seat)]
    if clock.bot_position is not None:
        owed = clock.bot_position in awaited or Proposal.objects.filter(game=game).exists()
        clock.bot_since, clock.due_at = (now if owed else None), now + ABANDONED
        return
    if (seconds := rules.seconds(state)) is None:
        stretch, due = f"{game.pk} move {game.last_number}", now + DECISION
    else:
        stretch, due = f"{game.pk} turn {state.values['turn']}", now + timedelta(seconds=seconds)
    absent = any(seat.position in awaited and not seat.present for seat in match.seats.all())
    if absent and game.number == 1 and not clock.prompt:
        stretch, due = f"{stretch} arriving", max(due, game.started_at + ARRIVAL)
    _time(clock, stretch, due)


def _time(clock: MatchClock, stretch: str, due: datetime) -> None:
    if clock.stretch != stretch:
        clock.stretch, clock.due_at = stretch, due


def _settings(clock: MatchClock) -> tuple[object, ...]:
    return clock.stretch, clock.due_at, clock.bot_since, clock.out
