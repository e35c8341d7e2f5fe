from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from math import inf
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Count, F, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce

from accounts.models import Player
from files.names import normalize_name
from games.core.game import AnyGame
from hall.prepared import prepared
from ratings.calculation import RatingCalculation
from ratings.models import PendingRating, Rating, RatingChange, resting_before

PENDING = "pending"
LEADERS = 5
_LONG_AGO = datetime(1000, 1, 1, tzinfo=UTC)


class Placed(NamedTuple):
    rating: Rating
    #: Among those who have played lately. None while the player is resting.
    place: int | None
    #: Among everyone.
    rank: int


@dataclass
class HeadToHeadRecord:
    """A player's results against one opponent. In a pod, the better placed player wins."""

    opponent_id: int
    opponent: str
    won: int = 0
    lost: int = 0
    drew: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drew


def get_ladder_key(game: AnyGame, name: str) -> str:
    """Return the key of the game's ladder with this name. A blank name means its first ladder."""
    key = normalize_name(name) or game.ladders[0]
    if key not in game.ladders:
        offered = ", ".join(game.ladders)
        raise ValidationError({"ladder": f'{game.name} has no ladder "{name}". It has {offered}.'})
    return key


def ranked_ratings() -> QuerySet[Rating]:
    """Return the ratings that ladders show. A deleted account's only serves its opponents' Elo."""
    return Rating.objects.exclude(player__in=Player.objects.filter(erased_at__isnull=False))


def ladder_ratings(
    game: AnyGame, key: str, query: str = "", resting: bool | None = None
) -> QuerySet[Rating]:
    """Return a ladder, highest first, limited to the names that contain `query`."""
    ratings = _ladder(game.key, key)
    if resting is not None:
        rests = Q(played_at__lt=resting_before())
        ratings = ratings.filter(rests if resting else ~rests)
    return ratings.filter(player__key__contains=normalize_name(query)) if query else ratings


def _ladder(game: str, key: str) -> QuerySet[Rating]:
    ratings = ranked_ratings().filter(game=game, ladder=key)
    return ratings.select_related("player").order_by("-value", "player__key")


def with_places(game: AnyGame, key: str, ratings: Iterable[Rating]) -> list[Placed]:
    """Find where each rating stands on the whole ladder. Equal ratings share a place."""
    ratings = list(ratings)
    lowest = min((rating.value for rating in ratings), default=inf)
    above = ladder_ratings(game, key).filter(value__gt=lowest).order_by("value")
    rows = above.annotate(plays=Q(played_at__gte=resting_before())).values_list("value", "plays")
    everyone, playing = [value for value, _ in rows], [value for value, plays in rows if plays]

    def among(values: list[float], rating: Rating) -> int:
        return len(values) - bisect_right(values, rating.value) + 1

    return [
        Placed(each, None if each.is_resting else among(playing, each), among(everyone, each))
        for each in ratings
    ]


def leaders(game: AnyGame, key: str) -> list[tuple[int, Rating]]:
    """Return the top of a ladder, with their places."""
    top = _leaders(game.key, key, resting_before())
    return [(1 + sum(other.value > each.value for other in top), each) for each in top]


@prepared
def _leaders(game: str, key: str, since: datetime) -> QuerySet[Rating]:
    return _ladder(game, key).filter(played_at__gte=since)[:LEADERS]


def has_ratings(game: AnyGame, key: str) -> bool:
    return bool(_leaders(game.key, key, _LONG_AGO))


def ratings_of(player: Player) -> list[Placed]:
    """Return the player's ratings, the most played first."""
    above = ranked_ratings().filter(
        game=OuterRef("game"), ladder=OuterRef("ladder"), value__gt=OuterRef("value")
    )

    def one_more_than(ratings: QuerySet[Rating]) -> Combinable:
        count = ratings.values("game").annotate(ahead=Count("pk")).values("ahead")
        return Coalesce(Subquery(count), 0) + 1

    own = (
        ranked_ratings()
        .filter(player=player)
        .select_related("player")
        .annotate(rank=one_more_than(above))
        .annotate(place=one_more_than(above.filter(played_at__gte=resting_before())))
        .order_by(-(F("won") + F("lost") + F("drew")), "game", "ladder")
    )
    return [Placed(each, None if each.is_resting else each.place, each.rank) for each in own]


def rating_history(player: Player, game: AnyGame, key: str) -> QuerySet[RatingChange]:
    """Return the player's rating changes on one ladder, newest first."""
    changes = RatingChange.objects.filter(player=player, game=game.key, ladder=key)
    return changes.order_by("-finished_at", "-match_id")


def calculations_by_match(match_ids: Collection[int]) -> dict[int, list[RatingCalculation]]:
    """Return the rating calculations of each rated match, by its id, in one query."""
    changes = RatingChange.objects.filter(match__in=match_ids).select_related("player", "match")
    return _calculations(changes.order_by("side", "pk"))


def calculations_of(match_id: int) -> list[RatingCalculation]:
    return _calculations(_changes_of(match_id)).get(match_id, [])


@prepared
def _changes_of(match_id: int) -> QuerySet[RatingChange]:
    changes = RatingChange.objects.filter(match=match_id).select_related("player", "match")
    return changes.order_by("side", "pk")


def _calculations(changes: Iterable[RatingChange]) -> dict[int, list[RatingCalculation]]:
    by_match: dict[int, list[RatingChange]] = defaultdict(list)
    for change in changes:
        by_match[change.match_id].append(change)
    return {
        match_id: [RatingCalculation(change, match_changes) for change in match_changes]
        for match_id, match_changes in by_match.items()
        # One side is missing between a merge of players and the run that follows it.
        if len({change.side for change in match_changes}) > 1
    }


def calculations_for(changes: Iterable[RatingChange]) -> list[RatingCalculation]:
    changes = list(changes)
    by_match = calculations_by_match([change.match_id for change in changes])
    return [calc for c in changes for calc in by_match.get(c.match_id, []) if calc.change == c]


def head_to_head(player: Player, game: AnyGame, key: str) -> list[HeadToHeadRecord]:
    """Return the player's record against each opponent, the most frequent first."""
    own = rating_history(player, game, key)
    seats = {m: (side, wins) for m, side, wins in own.values_list("match_id", "side", "wins")}
    others = RatingChange.objects.filter(match_id__in=own.values("match_id")).exclude(player=player)
    lost_by_all = set(own.filter(match__result__all_lose=True).values_list("match_id", flat=True))
    records: dict[int, HeadToHeadRecord] = {}
    for match, other, name, side, wins in others.values_list(
        "match_id", "player_id", "player__name", "side", "wins"
    ):
        if match in seats and seats[match][0] != side:
            record = records.setdefault(other, HeadToHeadRecord(other, name))
            own_wins = seats[match][1]
            record.won += own_wins > wins
            record.lost += own_wins < wins or match in lost_by_all
            record.drew += own_wins == wins and match not in lost_by_all
    return sorted(records.values(), key=lambda r: (-r.played, normalize_name(r.opponent)))


def export_ratings(player: Player) -> dict[str, object]:
    ratings = Rating.objects.filter(player=player).order_by("game", "ladder")
    changes = RatingChange.objects.filter(player=player).order_by("finished_at", "match_id")
    return {
        "ratings": list(ratings.values("game", "ladder", "value", "won", "lost", "drew")),
        "rating_changes": list(changes.values("game", "ladder", "match", "before", "after")),
    }


def rating_state(match_id: int) -> str:
    return PENDING if _pending(match_id) else "rated"


@prepared
def _pending(match_id: int) -> QuerySet[PendingRating, int]:
    return PendingRating.objects.filter(match_id=match_id).values_list("pk", flat=True)[:1]


def pending_since() -> datetime | None:
    """Return when the oldest pending rating was added, or None if ratings are up to date."""
    since: datetime | None = PendingRating.objects.aggregate(oldest=Min("since"))["oldest"]
    return since
