"""Ends recorded games, and turns their endings into the match's result."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from accounts.actors import SYSTEM, Actor
from accounts.sentences import sentence
from games.core.history import StepKind
from games.core.moves import CONCEDE
from games.core.notation import read_line
from games.core.referee import Referee
from games.core.setup import Setup
from hall import steady
from matches import engine
from matches.agreement import agreeing_sides, is_agreed
from matches.models import Match, MatchGame, Move, Result, Seat
from matches.outcomes import GameResult, games_won, leading_sides, match_score, score_at_time
from matches.scores import Score
from matches.services.results import clear_result, seat_of_playing_official, store_result

Status = Result.Status


def update_ending(match: Match, game: MatchGame, referee: Referee[Any]) -> None:
    """Set the unsaved game's winners, points and ending from its position and its stored moves."""
    state, rules = referee.state, referee.rules
    game.cut_short = False
    if game.last_turn is not None and state.values["turn"] > game.last_turn:
        state = referee.state_when_time_ran_out(game.last_turn)
        game.cut_short = state.outcome is None
    side_at = {seat.position: seat.side for seat in match.seats.all()}
    sides = [side_at.get(at, team) for at, team in zip(game.order, state.setup.teams, strict=True)]
    gave_up = _conceding_seats(game, state.setup) if state.outcome or game.cut_short else set()
    totals: list[list[int]] = [[] for _ in set(sides)]
    for seat, side in enumerate(sides):
        # Where a partner plays on, what the conceder had left must not win the game on time.
        plays_on = (s == side and not rules.is_out(state, at) for at, s in enumerate(sides))
        if not (seat in gave_up and rules.is_out(state, seat) and any(plays_on)):
            totals[side].append(rules.seat_totals(state, seat)[rules.totals[0]])
    # Where partners share a score, each seat shows it, so a running total takes it once.
    game.points = [max(each) for each in totals]
    if state.outcome:
        first = state.outcome.winners or state.outcome.tied
        game.set_ending(sorted({sides[seat] for seat in first}), state.ending)
    elif game.cut_short:
        playing = {side for seat, side in enumerate(sides) if not rules.is_out(state, seat)}
        playing = playing - _absent_sides(match) or playing
        _end_on_time(match, game, {s: sum(totals[s]) for s in sorted(playing)}, rules.totals[0])
    else:
        game.set_ending(None, "")
    game.conceded = sorted({sides[seat] for seat in gave_up} - {*(game.leaders or ())})


def _conceding_seats(game: MatchGame, setup: Setup) -> set[int]:
    moves = (move for move in engine.standing_moves(game) if move.line.endswith(CONCEDE))
    lines = (read_line(move.line, setup.seats) for move in moves if move.kind != StepKind.UNJUDGED)
    made = (line.without_verb() if line.verb == StepKind.FORCE else line for line in lines)
    return {line.seat for line in made if line.verb == CONCEDE}


def _end_on_time(match: Match, game: MatchGame, totals: dict[int, int], total_name: str) -> None:
    """End an unfinished game. `totals` has only the sides that are still in it."""
    playing = list(totals)
    if len(playing) == 1:
        name = match.side_sentence(playing[0])
        game.set_ending(playing, sentence("Time is up, and only {} is still playing.", name))
        return
    if game.favoured_side is None:
        game.set_ending(playing, "Time is up: the game is a draw.")
        return
    earlier = _results([each for each in _games(match) if each.number < game.number])
    leader = games_won(earlier, len(match.sides)).winner
    if leader is not None and not match.running_total:
        name = match.side_sentence(leader)
        game.set_ending(playing, sentence("Time is up: {} leads in games.", name))
        return
    ahead = [playing[at] for at in leading_sides(list(totals.values()))]
    winner = game.favoured_side if game.favoured_side in ahead else ahead[0]
    why = f"the higher {total_name}" if len(ahead) == 1 else "the higher seed"
    game.set_ending([winner], sentence("Time is up: {} has {}.", match.side_sentence(winner), why))


def update_result(
    match: Match, seat: Seat | None, *, by: Actor, before: Score | None = None
) -> None:
    """Give the match the result that its games add up to, after one ended or was reopened.

    `before` is what they added up to until now. What a player records is their report: it waits
    for the other sides, and does not replace a score that one of those has typed.
    """
    score, on_time = _score_of_games(match)
    typed = _typed_by_others(match, seat, before)
    if score is None:
        if not typed:
            clear_result(match, by=by)
    elif on_time:
        store_clocks_result(match, score)
    else:
        seat = seat or seat_of_playing_official(match, by)
        agreed = agreeing_sides(match) if typed == score else set()
        if seat is None or match.mode == Match.Mode.DEALT:
            status = Status.CONFIRMED
        elif typed and typed != score:
            status = Status.DISPUTED
        elif is_agreed(match, {seat.side, *agreed, *_content_winner(match, score)}):
            status = Status.CONFIRMED
        else:
            status = Status.REPORTED
        reason = "A player never came." if score.forfeit else "Recorded at the table."
        store_result(match, score, status, by=by, reason=reason, agreed=agreed)


def _typed_by_others(match: Match, seat: Seat | None, recorded: Score | None) -> Score | None:
    """Return the score that another side has reported, unless it came from the recorded games."""
    result = match.result
    if seat is None or result is None or match.score or result.score == recorded:
        return None
    return result.score if agreeing_sides(match) - {seat.side} else None


def _content_winner(match: Match, score: Score) -> set[int]:
    """Return the winning side if it need not be asked, because it cannot have been short-changed.

    It has then been at the table since the last game that the record says it did not win.
    """
    if (winner := score.winner) is None:
        return set()
    lost = [game for game in _games(match) if game.leaders != [winner] and not game.awarded]
    if not lost or match.running_total:
        return {winner}
    since = Q(game=lost[-1], number=lost[-1].last_number) | Q(game__number__gt=lost[-1].number)
    players = [seat.player_id for seat in match.sides[winner]]
    moves = Move.objects.filter(since, game__match=match, entered_by__in=players)
    return {winner} if moves.exists() else set()


def resume_later_games(match: Match, game: MatchGame) -> MatchGame:
    """Bring back the games set aside for this one, while the match needs them. Return the last."""
    later = match.games.filter(set_aside=True)
    while game.finished and (following := later.first()) and not recorded_score(match):
        game, following.set_aside, following.turn_started_at = following, False, steady.now()
        game.save(update_fields=["set_aside", "turn_started_at"])
    return game


def store_clocks_result(match: Match, score: Score) -> None:
    """Store a score that the clock gave. At a physical table it is only proposed.

    The hall has seen all of a dealt match, but people may have played more games on paper. So a
    proposal never replaces what one of them has reported.
    """
    dealt = match.mode == Match.Mode.DEALT
    if dealt or match.result is None or match.result.on_time:
        status = Status.CONFIRMED if dealt else Status.REPORTED
        store_result(match, score, status, by=SYSTEM, reason="Time is up.", on_time=True)


def recorded_score(match: Match) -> Score | None:
    """Return the score that the recorded games give, or None while there is more to play."""
    return _score_of_games(match)[0]


def score_so_far(match: Match) -> Score:
    """Return the finished games as a score, though the match may need more."""
    return games_won(_results([game for game in _games(match) if game.finished]), len(match.sides))


def score_on_time(match: Match) -> Score | None:
    """Return the recorded score if the match has one only because time was called."""
    score, on_time = _score_of_games(match)
    return score if on_time else None


def _score_of_games(match: Match) -> tuple[Score | None, bool]:
    games = _games(match)
    if not games or not games[-1].finished:
        return None, False
    if forfeit := _forfeit(match, games[-1]):
        return forfeit, False
    last, sides, running_total = games[-1], len(match.sides), match.running_total
    score = match_score(_results(games), sides, match.best_of, running_total=running_total)
    needs_winner = last.favoured_side is not None
    decided = score and not last.cut_short and not (needs_winner and len(score.leaders) > 1)
    if last.last_turn is None or decided:
        return score, False
    if needs_winner and last.cut_short and len(last.leaders or ()) > 1:
        games.pop()  # One side leads in games, so the unfinished one does not count.
    at_time = score_at_time(
        _results(games), sides, running_total=running_total, favoured_side=last.favoured_side
    )
    return at_time, True


def _forfeit(match: Match, last: MatchGame) -> Score | None:
    """Return a forfeit if fewer than two sides came, and so no match was played."""
    sides, absent = range(len(match.sides)), _absent_sides(match)
    if not absent or len(sides) - len(absent) > 1:
        return None
    needed = 1 if match.running_total else match.best_of // 2 + 1
    losers = {*absent, *last.conceded}
    return Score(tuple(0 if side in losers else needed for side in sides), forfeit=True)


def _absent_sides(match: Match) -> set[int]:
    return {seat.side for seat in match.seats.all() if seat.absent}


def _games(match: Match) -> list[MatchGame]:
    return list(match.games.counted().defer("setup", "snapshot"))


def _results(games: Sequence[MatchGame]) -> list[GameResult]:
    return [GameResult(game.leaders or (), game.points, game.conceded) for game in games]
