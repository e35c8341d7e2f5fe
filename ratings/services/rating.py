"""Brings the ladders up to date.

Every update undoes a ladder back to its earliest pending match, and then rates each match from
there in order. For a new result there is nothing to undo.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from boltons.iterutils import chunked_iter
from django.db import connection, transaction
from django.db.models import Max, Min, Q, QuerySet

from accounts.actors import Actor
from accounts.permissions import Permission
from hall.bulk import insert_rows
from matches.models import Match, Result
from matches.scores import Score
from ratings import elo
from ratings.models import MatchOutcome, PendingRating, Rating, RatingChange

#: The most ids to name in one query.
BATCH = 500


class RatedMatch(NamedTuple):
    match_id: int
    finished_at: datetime
    wins: list[int]
    all_lose: bool
    #: Each side's players.
    sides: list[list[int]]


@transaction.atomic
def update_ratings() -> int:
    """Compute all pending ratings, and return the number of matches rated.

    Locking the pending rows makes workers take turns. Rows added meanwhile wait for the next run.
    """
    locked = PendingRating.objects.select_for_update().order_by("pk")
    pending_ids = list(locked.values_list("pk", flat=True))
    if not pending_ids:
        return 0
    rated = sum(_replay(*ladder, since) for ladder, since in _stale_ladders().items())
    _delete(PendingRating, pending_ids)
    return rated


def rebuild_ratings(*, by: Actor) -> int:
    """Rate every match again from scratch, and return the number of matches."""
    by.require(Permission.MANAGE_EVENTS, "rebuild the ratings")
    # This row is committed first, so that workers wait for it and a crash does not lose it.
    PendingRating.objects.create()
    update_ratings()
    return _rated_matches().count()


def _rated_matches() -> QuerySet[Match]:
    confirmed = Match.objects.filter(result__status=Result.Status.CONFIRMED, result__forfeit=False)
    return confirmed.exclude(ladder="")


def _stale_ladders() -> dict[tuple[str, str], datetime]:
    """Return each ladder that has pending ratings, with the time of the earliest one."""
    matches, changes = _rated_matches(), RatingChange.objects.all()
    if PendingRating.objects.filter(match_id=None, player_id=None).exists():
        changes.delete()
        Rating.objects.all().delete()
    else:
        match_ids = PendingRating.objects.values("match_id")
        player_ids = PendingRating.objects.values("player_id")
        matches = matches.filter(pk__in=match_ids)
        changes = changes.filter(Q(match_id__in=match_ids) | Q(player_id__in=player_ids))
    earliest: dict[tuple[str, str], datetime] = {}
    for rows in (matches, changes):
        for game, ladder, since in rows.values_list("game", "ladder").annotate(Min("finished_at")):
            earliest[game, ladder] = min(since, earliest.get((game, ladder), since))
    return earliest


def _replay(game: str, ladder: str, since: datetime) -> int:
    span = Q(game=game, ladder=ladder, finished_at__gte=since)
    stale = RatingChange.objects.filter(span)
    latest_first = stale.order_by("-finished_at", "-match_id")
    undone = list(latest_first.values_list("player_id", "before", "verdict"))
    matches = list(_read_matches(_rated_matches().filter(span)))

    players = {player for match in matches for side in match.sides for player in side}
    ratings = _ratings_of(game, ladder, players | {player for player, _, _ in undone})
    for player, before, verdict in undone:
        ratings[player].value = before
        ratings[player].add_to_record(verdict, -1)
    stale.delete()

    columns = "game ladder match_id finished_at player_id side wins verdict before after"
    rows = ((game, ladder, *row) for match in matches for row in _apply(match, ratings))
    insert_rows(RatingChange, columns.split(), rows)
    _find_last_matches(game, ladder, [ratings[p] for p in ratings.keys() - players])
    _store(ratings.values())
    return len(matches)


def _read_matches(matches: QuerySet[Match]) -> Iterator[RatedMatch]:
    # One query, so that a result and its seats are read at the same moment.
    seats = matches.order_by("finished_at", "pk", "seats__position").values_list(
        *("pk", "finished_at", "result__wins", "result__all_lose"),
        *("seats__side", "seats__player_id", "seats__absent"),
    )
    by_match = groupby(seats.iterator(), itemgetter(0, 1, 2, 3))
    for (match_id, finished_at, wins, all_lose), rows in by_match:
        sides: list[list[int]] = [[] for _ in wins]
        missing = set()
        for *_, side, player, absent in rows:
            sides[side].append(player)
            if absent:
                missing.add(side)
        # A pod is rated among those who came. If fewer than two did, a judge gave this result.
        if missing and len(came := sorted(set(range(len(wins))) - missing)) > 1:
            wins, sides = [wins[side] for side in came], [sides[side] for side in came]
        yield RatedMatch(match_id, finished_at, wins, all_lose, sides)


def _ratings_of(game: str, ladder: str, players: Collection[int]) -> dict[int, Rating]:
    stored = Rating.objects.filter(game=game, ladder=ladder)
    if len(players) <= BATCH:
        stored = stored.filter(player_id__in=players)
    known = {rating.player_id: rating for rating in stored}
    return {p: known.get(p) or Rating(game=game, ladder=ladder, player_id=p) for p in players}


def _apply(match: RatedMatch, ratings: dict[int, Rating]) -> Iterator[tuple[object, ...]]:
    """Update `ratings` with one match, and yield a RatingChange row for each player."""
    when = connection.ops.adapt_datetimefield_value(match.finished_at)
    before = [[ratings[player].value for player in side] for side in match.sides]
    after = elo.rate(before, match.wins, match.all_lose)
    score = Score(tuple(match.wins), all_lose=match.all_lose)
    for side, players in enumerate(match.sides):
        verdict = MatchOutcome.of(score, side).value
        for player, value in zip(players, after[side], strict=True):
            rating = ratings[player]
            yield match.match_id, when, player, side, match.wins[side], verdict, rating.value, value
            rating.value, rating.played_at = value, match.finished_at
            rating.add_to_record(verdict, 1)


def _find_last_matches(game: str, ladder: str, ratings: Sequence[Rating]) -> None:
    """Set `played_at` for players whose last match no longer counts."""
    for start in range(0, len(ratings), BATCH):
        by_player = {rating.player_id: rating for rating in ratings[start : start + BATCH]}
        changes = RatingChange.objects.filter(game=game, ladder=ladder, player__in=by_player)
        for player, last in changes.values_list("player").annotate(Max("finished_at")):
            by_player[player].played_at = last


def _store(ratings: Collection[Rating]) -> None:
    """Save the ratings. A player who has no matches left is removed from the ladder."""
    _delete(Rating, [rating.pk for rating in ratings if rating.pk])
    columns = ("game", "ladder", "player_id", "value", "won", "lost", "drew")
    values, adapt = attrgetter(*columns), connection.ops.adapt_datetimefield_value
    rows = ((*values(each), adapt(each.played_at)) for each in ratings if each.played)
    insert_rows(Rating, (*columns, "played_at"), rows)


def _delete(model: type[PendingRating | Rating], ids: Sequence[int]) -> None:
    for batch in chunked_iter(ids, BATCH):
        model.objects.filter(pk__in=batch).delete()
