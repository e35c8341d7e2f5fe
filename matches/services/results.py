"""Reporting, confirming, disputing and correcting a result."""

from collections.abc import Iterable, Set
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import audit
from accounts.actors import Actor
from accounts.sentences import Sentence, joined
from hall.errors import Conflict
from hall.prepared import prepared
from hall.prepared_writes import insert, update
from matches import hooks
from matches.access import (
    get_seat,
    log_own_ruling,
    require_seat,
    require_setting_results,
    sets_results,
)
from matches.agreement import agreeing_sides, is_agreed, sides_to_ask, was_never_asked
from matches.models import Match, Result, Seat
from matches.scores import Score, ScoreChange, describe_score
from matches.services.requests import lapse_requests
from matches.services.seating import lock_match

Status = Result.Status


@transaction.atomic
def report_result(
    match_id: int,
    score: Score,
    *,
    by: Actor,
    reason: str = "",
    key: str = "",
    ruling: bool = False,
    replaces: int | None = None,
    despite_penalty: bool = False,
) -> Result:
    """Report a score. An official's counts at once, and corrects any earlier result.

    A player's report waits for every other side that can be asked. The same score from a side is
    its agreement, and a different one is a dispute for an official to settle. An event's only staff
    reports their own match as a player, unless this is a `ruling`, such as a slip keyed in at the
    desk. A repeated `key` returns the first result. `replaces` is the number of the result that the
    reporter saw, or 0 if they saw none.
    """
    match = lock_match(match_id)
    seat = _seat_of_reporter(by, match, "report its result")
    if seat is None and not (ruling or score.forfeit):
        seat = seat_of_playing_official(match, by)
    if len(key) > 64:
        raise ValidationError({"key": "A key has at most 64 characters."})
    if key and (earlier := next((r for r in _versions(match.pk) if key in r.keys), None)):
        earlier.match = match
        return earlier
    if match.uploaded:
        raise ValidationError("An uploaded record is only a replay, and has no result.")
    if problem := score.problem(len(match.sides), match.best_of):
        raise ValidationError(problem)
    _ensure_same_result(match, replaces, score)
    if score != match.score:
        hooks.check_score(match, score, despite_penalty and seat is None)
    if seat is None:
        log_own_ruling(by, match, "set its result")
        result = store_result(match, score, Status.CONFIRMED, by=by, reason=reason, ruling=True)
    else:
        result = _report_as_player(match, seat, score, by=by, reason=reason)
    if key:
        result.keys.append(key)
        update(result, "keys")
    return result


@transaction.atomic
def confirm_result(match_id: int, number: int, *, by: Actor) -> Result:
    """Confirm the version of the result that the actor saw, and no later one."""
    match = lock_match(match_id)
    seat = _seat_of_reporter(by, match, "confirm its result")
    result = _current_result(match, number)
    if result.status == Status.CONFIRMED:
        return result
    hooks.check_score(match, result.score, False)
    if seat is None:
        seat = seat_of_playing_official(match, by)
    if seat is None:
        log_own_ruling(by, match, "confirm its result")
        return store_result(match, result.score, Status.CONFIRMED, by=by, ruling=True)
    # An older number is a second tap, by the side whose first adopted the clock's proposal.
    if agreeing_sides(match) == {seat.side} and result.number == number:
        raise PermissionDenied("Your own side reported this result, so another must confirm it.")
    return _agree(match, result, seat, by=by)


@transaction.atomic
def dispute_result(match_id: int, number: int, *, by: Actor, reason: str = "") -> Result:
    """Mark a reported result as wrong, for an official to settle."""
    match = lock_match(match_id)
    seat = require_seat(by, match, "dispute its result")
    result = _current_result(match, number)
    if not was_never_asked(match, seat):
        _ensure_open(match)
    if result.status != Status.DISPUTED:
        counted = match.score
        result.status, result.agreed = Status.DISPUTED, sorted({*result.agreed} - {seat.side})
        result.save(update_fields=["status", "agreed"])
        _record_change(match, result.score, f"disputed. {reason}", by, counted)
    return result


@transaction.atomic
def withdraw_result(match_id: int, *, by: Actor, replaces: int | None = None) -> None:
    """Leave the match with no result. Its earlier versions are kept."""
    match = lock_match(match_id)
    require_setting_results(by, match, "withdraw a result")
    _ensure_same_result(match, replaces, None)
    clear_result(match, by=by, ruling=True)


def clear_result(match: Match, *, by: Actor, ruling: bool = False) -> None:
    """Remove the result. The caller holds the match's lock and has checked `by`.

    A disputed result stays, unless this is an official's `ruling`.
    """
    if match.result is not None and (ruling or not match.disputed):
        counted, withdrawn, match.result = match.score, match.result, None
        _record_change(match, withdrawn.score, "withdrawn.", by, counted)


def store_result(
    match: Match,
    score: Score,
    status: str,
    *,
    by: Actor,
    reason: str = "",
    on_time: bool = False,
    agreed: Set[int] = frozenset(),
    ruling: bool = False,
) -> Result:
    """Add a version of the result. The caller holds the match's lock and has checked `by`.

    Whatever follows a disputed version is disputed too, unless it is an official's `ruling`.
    """
    current, counted = match.result, match.score
    if match.disputed and not ruling:
        status = Status.DISPUTED
    # A player who reports the score that the clock proposed makes it their own report.
    adopted = current and current.on_time and not on_time and status != Status.CONFIRMED
    if current and (current.score, current.status) == (score, status) and not adopted:
        return current
    if len(reason) > 300:
        raise ValidationError("A reason has at most 300 characters.")
    result = Result(
        match=match,
        number=len(_versions(match.pk)) + 1,
        wins=list(score.wins),
        draws=score.draws,
        forfeit=score.forfeit,
        all_lose=score.all_lose,
        on_time=on_time,
        status=status,
        reported_by=by.player,
        agreed=sorted(agreed),
        reason=reason,
    )
    match.result = insert(result)
    if status == Status.CONFIRMED and match.finished_at is None:
        match.finished_at = finishing_time(match.game, match.ladder)
    if status == Status.CONFIRMED:
        lapse_requests(match, "The match is over.")
    corrects = current and current.status == Status.CONFIRMED
    what = f"corrected from {current}" if corrects else status
    _record_change(match, score, f"{what}. {reason}", by, counted)
    return result


def finishing_time(game: str, ladder: str) -> datetime:
    """Return now, unless the clock was set back: ratings apply in the order of these times."""
    now = timezone.now()
    if not ladder:
        return now
    latest = _latest_finish.first(game, ladder, now, now + timedelta(days=1))
    return latest + timedelta(microseconds=1) if latest else now


@prepared
def _latest_finish(
    game: str, ladder: str, start: datetime, end: datetime
) -> QuerySet[Match, datetime | None]:
    ahead = Match.objects.filter(game=game, ladder=ladder, finished_at__range=(start, end))
    return ahead.order_by("-finished_at").values_list("finished_at", flat=True)[:1]


@prepared
def _versions(match_id: int) -> QuerySet[Result]:
    return Result.objects.filter(match=match_id)


def seat_of_playing_official(match: Match, by: Actor) -> Seat | None:
    """Return an official's own seat while the result is open and an opponent can be asked."""
    seat, is_open = get_seat(by, match), match.takes_reports and match.score is None
    return seat if seat and is_open and sides_to_ask(match, {seat.side}) else None


def _seat_of_reporter(by: Actor, match: Match, to: str) -> Seat | None:
    """Return the actor's seat, or None for someone who sets results. Refuse anyone else."""
    return None if sets_results(by, match) else require_seat(by, match, to)


def _report_as_player(match: Match, seat: Seat, score: Score, *, by: Actor, reason: str) -> Result:
    if not match.takes_reports:
        raise PermissionDenied("The hall scores this match. Play it out, or concede at its table.")
    current, status = match.result, str(Status.REPORTED)
    if score == match.score or is_agreed(match, {seat.side}):
        return store_result(match, score, Status.CONFIRMED, by=by, reason=reason)
    if not was_never_asked(match, seat):
        _ensure_open(match)
    if score.forfeit:
        raise PermissionDenied("Only a judge or the organiser may record a no-show.")
    if current and current.score == score:
        return _agree(match, current, seat, by=by, reason=reason)
    # Nobody has claimed the clock's score, so another one disputes nothing.
    if current and not current.on_time:
        own_alone = agreeing_sides(match) == {seat.side}
        status = current.status if own_alone else Status.DISPUTED
    return store_result(match, score, status, by=by, reason=reason)


def _agree(match: Match, result: Result, seat: Seat, *, by: Actor, reason: str = "") -> Result:
    """Add a side's agreement, and confirm the result if nobody is left to ask."""
    before = agreeing_sides(match)
    if seat.side in before:
        return result
    if result.on_time:
        return store_result(match, result.score, Status.REPORTED, by=by, reason=reason)
    agreed = before | {seat.side}
    if is_agreed(match, agreed) and not match.disputed:
        return store_result(
            match, result.score, Status.CONFIRMED, by=by, reason=reason, agreed=agreed
        )
    result.agreed = sorted(agreed)
    result.save(update_fields=["agreed"])
    awaited = "an official" if match.disputed else "another side"
    _record_change(match, result.score, f"agreed, and waiting for {awaited}.", by, match.score)
    return result


def _current_result(match: Match, number: int) -> Result:
    result = match.result
    if result is None:
        raise Conflict("This match has no result now.")
    # Confirming adds a version, so a second tap on "Confirm" names the one before it.
    if result.number != number:
        shown = match.results.filter(number=number).first()
        if shown is None or shown.score != result.score:
            raise Conflict(f"The result has changed meanwhile, to {result}. Look at it again.")
    return result


def _ensure_same_result(match: Match, seen: int | None, wanted: Score | None) -> None:
    """Refuse to replace any version of the result but the one `seen`, which is 0 for none."""
    result = match.result
    if seen in (None, result.number if result else 0) or wanted == (result and result.score):
        return
    now = f"{describe_score(result.score, match.side_names)}, {result.status}" if result else ""
    yours = f" Yours was not entered: {describe_score(wanted, match.side_names)}." if wanted else ""
    raise Conflict(f"The result has changed since you looked: {now or 'it is withdrawn'}.{yours}")


def _ensure_open(match: Match) -> None:
    if match.score is not None:
        raise ValidationError("The result is confirmed. Ask a judge or the organiser to change it.")


def result_sentence(sides: Iterable[Sentence], score: Score, what: str) -> Sentence:
    """Return the audit log's line for what happened to a result."""
    forfeit = " by forfeit" if score.forfeit else ""
    return joined("", [joined(" v ", sides), f", {score}{forfeit}: {what.strip()}"])


def _record_change(match: Match, score: Score, what: str, by: Actor, counted: Score | None) -> None:
    """Log a change to the result. `counted` is the score that was confirmed before it."""
    text = result_sentence(map(match.side_sentence, range(len(match.sides))), score, what)
    match.touch("result", "finished_at")
    audit.record(match, "result", text, by=by)
    match.score_change = ScoreChange.between(counted, match.score)
    hooks.results_changed([match])
    match.score_change = None
