"""Levels, the global rankings, and the tables of seasons."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from itertools import groupby
from typing import Any

from django.db.models import F, QuerySet, Sum, Window
from django.db.models.functions import Rank
from django.utils import timezone

from accounts.models import Player
from games.core.game import AnyGame
from games.core.realms import Realm
from ratings import elo
from ratings.models import MatchOutcome, Rating
from realms.models import OnlineRecord, OnlineSeat, Placing, Season
from realms.registry import level_for_wins, levelling_realm


@dataclass(frozen=True)
class RankingRow:
    rank: int
    player_id: int
    player: str
    #: None in a game without levels.
    level: int | None
    won: int
    lost: int
    drew: int
    #: Keyed by realm. A realm where the player is unrated is left out.
    ratings: dict[str, float]


def levelling_wins(game: AnyGame, player_ids: Iterable[int]) -> dict[int, int]:
    realm = levelling_realm(game)
    records = OnlineRecord.objects.filter(
        game=game.key, realm=realm.key if realm else "", player__in=player_ids
    )
    return defaultdict(int, records.values_list("player", "won"))


def win_loss_records(game: AnyGame, realm: Realm | None = None) -> QuerySet[Any]:
    """Return each player's record in one realm or all: most wins first, then fewest losses."""
    records = OnlineRecord.objects.filter(game=game.key, player__erased_at=None)
    records = records.filter(realm=realm.key) if realm else records
    return (
        records.values("player_id", name=F("player__name"))
        .annotate(wins=Sum("won"), losses=Sum("lost"), draws=Sum("drew"))
        .annotate(rank=Window(Rank(), order_by=("-wins", "losses")))
        .order_by("rank", "name")
    )


def ranking_rows(game: AnyGame, rows: Iterable[dict[str, Any]]) -> list[RankingRow]:
    """Add the players' levels and ratings to rows of `win_loss_records`."""
    rows = list(rows)
    ids = [row["player_id"] for row in rows]
    wins, has_levels = levelling_wins(game, ids), levelling_realm(game)
    realm_of = {realm.ladder: realm.key for realm in game.realms if realm.ladder}
    ratings: dict[int, dict[str, float]] = defaultdict(dict)
    for rating in Rating.objects.filter(game=game.key, ladder__in=realm_of, player__in=ids):
        ratings[rating.player_id][realm_of[rating.ladder]] = rating.value
    return [
        RankingRow(
            rank=row["rank"],
            player_id=pk,
            player=row["name"],
            level=level_for_wins(wins[pk]) if has_levels else None,
            won=row["wins"],
            lost=row["losses"],
            drew=row["draws"],
            ratings=ratings[pk],
        )
        for pk, row in zip(ids, rows, strict=True)
    ]


def season_at(game: AnyGame, realm: Realm, moment: datetime) -> Season:
    """Return the season of that week, from Monday local time. It is unsaved if it has no result."""
    seasons = Season.objects.filter(game=game.key, realm=realm.key)
    if found := seasons.filter(starts_at__lte=moment, ends_at__gt=moment).first():
        return found
    day = timezone.localdate(moment)
    monday = day - timedelta(days=day.weekday())
    start, end = (
        timezone.make_aware(datetime.combine(monday + timedelta(days), time())) for days in (0, 7)
    )
    # The hall may have changed its time zone since the season before.
    before = seasons.filter(ends_at__gt=start, ends_at__lte=moment).first()
    starts_at = before.ends_at if before else start
    return Season(game=game.key, realm=realm.key, starts_at=starts_at, ends_at=end)


def season_table(season: Season) -> list[Placing]:
    """Return the placings by the week's own rating, then by wins, then by who played first.

    Banned and erased players are left out, but their matches count for their opponents.
    """
    if season.pk is None:
        return []
    if season.closed_at:
        placings = season.placings.select_related("player", "prize")
        return list(placings.prefetch_related("prize__transfers__item"))
    seats = OnlineSeat.objects.filter(bout__season=season).exclude(verdict="")
    in_order = seats.select_related("seat__player").order_by("bout__match__finished_at", "bout_id")
    by_player: dict[Player, Placing] = {}
    for _, online_match in groupby(in_order, lambda online_seat: online_seat.bout_id):
        verdicts = {online_seat.seat.player: online_seat.verdict for online_seat in online_match}
        for player in verdicts:
            by_player.setdefault(player, Placing(season=season, player=player, rating=elo.START))
        after = elo.rate(
            [[by_player[player].rating] for player in verdicts],
            [verdict == MatchOutcome.WON for verdict in verdicts.values()],
            all_lose=set(verdicts.values()) == {MatchOutcome.LOST},
        )
        for (player, verdict), (rating,) in zip(verdicts.items(), after, strict=True):
            by_player[player].rating = rating
            setattr(by_player[player], verdict, getattr(by_player[player], verdict) + 1)
    table = [row for player, row in by_player.items() if not (player.banned or player.erased_at)]
    table.sort(key=lambda placing: (-placing.rating, -placing.won))
    for place, placing in enumerate(table, start=1):
        placing.place = place
    return table
